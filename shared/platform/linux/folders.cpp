#include "shared/platform/folders.hpp"

#include <cstdlib>

namespace fracas {
namespace {

std::filesystem::path path_in_variable(const char* variable) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets any
  return value ? value : "";
}

std::filesystem::path xdg_folder(const char* variable, const char* below_home) {
  const std::filesystem::path base = path_in_variable(variable);
  return (base.is_absolute() ? base : home_folder() / below_home) / "fracas";
}

}  // namespace

std::filesystem::path home_folder() { return path_in_variable("HOME"); }
std::filesystem::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
std::filesystem::path data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }
std::filesystem::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

std::filesystem::path program_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::filesystem::path built_in_packs_folder() {
  return program_folder().parent_path() / "share/fracas/packs";
}

}  // namespace fracas
