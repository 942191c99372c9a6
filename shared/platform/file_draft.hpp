// A file that is written under a name of its own, and then takes its target's place all at once.
#pragma once

#include <filesystem>
#include <string_view>
#include <utility>

#include "shared/platform/file.hpp"

namespace fracas {

// A draft's name is its target's, a random extension, and this one.
inline constexpr std::string_view draft_extension = ".part";

// It is removed unless it gets published. Its errors give the cause alone.
class FileDraft {
 public:
  // Makes the folders that are missing. A link to the target stays one, and nothing but a regular
  // file is replaced. With the usual readers it keeps the mode of the file that it replaces.
  [[nodiscard]] static Result<FileDraft> begin(const std::filesystem::path& target,
                                               Readers readers = Readers::usual);
  FileDraft(FileDraft&& other) noexcept { *this = std::move(other); }
  FileDraft& operator=(FileDraft&& other) noexcept;
  ~FileDraft();

  [[nodiscard]] File take_file() { return std::move(file_); }
  const std::filesystem::path& path() const { return name_; }
  // With links followed.
  const std::filesystem::path& target() const { return target_; }
  [[nodiscard]] Result<> publish();

 private:
  FileDraft() = default;

  std::filesystem::path target_;
  std::filesystem::path name_;  // empty when there is nothing to remove
  File file_;
};

}  // namespace fracas
