// Where tests find their inputs and put their scratch files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fracas {

// The top of the project.
[[nodiscard]] std::filesystem::path source_folder();

// A file or folder in tests/fixtures.
[[nodiscard]] inline std::filesystem::path fixture(const std::filesystem::path& name) {
  return source_folder() / "tests/fixtures" / name;
}

// One of the built programs, such as "fracas-server".
[[nodiscard]] std::filesystem::path built_program(std::string_view name);

// Throws if it can't be read.
[[nodiscard]] std::string bytes_of(const std::filesystem::path& file);

// The block of shell in a page of docs/ that opens with "```sh NAME".
[[nodiscard]] std::string manual_block(std::string_view page, std::string_view name,
                                       std::string_view language = "sh");

// A new empty folder, removed with all that is in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  // Writes a file into it, and returns that file's path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace fracas
