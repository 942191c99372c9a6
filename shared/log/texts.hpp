// The names and lines of chat since a keyframe. Each is stored once, and rows give its number.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "shared/base/ids.hpp"

namespace fracas::logfile {

inline constexpr std::size_t max_texts = 1 << 18;
inline constexpr std::size_t max_texts_bytes = 8 << 20;
// In bytes. A reader copies a name for each row that has it, so those are held shorter.
inline constexpr std::size_t max_text_size = 4096;
inline constexpr std::size_t max_name_size = 128;

class Texts {
 public:
  // The text's number, which is new if the text is. Past the limits it is that of the empty text.
  TextId intern(std::string_view text);
  // The number of the empty text if it isn't here.
  TextId find(std::string_view text) const;

  bool has(TextId id) const { return static_cast<std::size_t>(id) < list_.size(); }
  const std::string& operator[](TextId id) const { return list_[static_cast<std::size_t>(id)]; }
  std::size_t size() const { return list_.size(); }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::vector<std::string> list_{1};
  std::unordered_map<std::string, TextId, Hash, std::equal_to<>> numbers_;
  std::size_t bytes_ = 0;
};

}  // namespace fracas::logfile
