#include "tests/support/folders.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>

#include "shared/platform/files.hpp"
#include "shared/platform/folders.hpp"
#include "tests/support/must.hpp"

namespace fracas {

std::filesystem::path source_folder() { return FRACAS_SOURCE_FOLDER; }

std::filesystem::path built_program(std::string_view name) {
  return program_folder().parent_path() / "bin" / name;
}

std::string bytes_of(const std::filesystem::path& file) { return must(read_file(file, 1U << 30)); }

std::string manual_block(std::string_view page, std::string_view name, std::string_view language) {
  const std::string text = bytes_of(source_folder() / "docs" / page);
  const std::string opening = "```" + std::string{language} + ' ' + std::string{name} + '\n';
  const std::string rest = text.substr(text.find(opening)).substr(opening.size());
  return rest.substr(0, rest.find("```"));
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "fracas-XXXXXX";
  if (!mkdtemp(name.data())) throw std::runtime_error(last_system_error());
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name,
                                           std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream{file, std::ios::binary} << bytes;
  return file;
}

}  // namespace fracas
