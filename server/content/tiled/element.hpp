// One of Tiled's files as a tree. JSON is brought into the shape of the XML, so that one reader
// serves both.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/base/fault.hpp"

namespace fracas::tiled {

inline constexpr std::size_t max_depth = 64;
// Tags and attributes, or keys. It bounds the memory that a tree takes.
inline constexpr std::size_t max_marks = 4'000'000;
inline constexpr std::size_t max_elements = 500'000;

struct Element {
  std::string tag;
  int line = 0;
  std::vector<std::pair<std::string, std::string>> attributes;
  std::vector<Element> children;
  std::string text;  // cells that were a list of tags or of numbers come as CSV

  // Null if there is none.
  const std::string* attribute(std::string_view name) const {
    for (const auto& [key, value] : attributes) {
      if (key == name) return &value;
    }
    return nullptr;
  }
  const Element* child(std::string_view child_tag) const {
    for (const Element& element : children) {
      if (element.tag == child_tag) return &element;
    }
    return nullptr;
  }
};

// Gives the line of each of a rising series of offsets, in one pass over the text.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}

  int line_at(std::size_t offset) {
    for (; at_ < offset && at_ < text_.size(); ++at_) line_ += text_[at_] == '\n' ? 1 : 0;
    return line_;
  }

 private:
  std::string_view text_;
  std::size_t at_ = 0;
  int line_ = 1;
};

[[nodiscard]] tl::expected<Element, Fault> parse_xml(std::string_view text,
                                                     const std::filesystem::path& file);
// Old files don't state their type, and their root gets no tag.
[[nodiscard]] tl::expected<Element, Fault> parse_json(std::string_view text,
                                                      const std::filesystem::path& file);

}  // namespace fracas::tiled
