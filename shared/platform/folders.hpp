// Where Fracas keeps its files: the XDG base directories, each with `fracas` added.
#pragma once

#include <filesystem>

namespace fracas {

[[nodiscard]] std::filesystem::path config_folder();
[[nodiscard]] std::filesystem::path data_folder();
[[nodiscard]] std::filesystem::path cache_folder();

// The user's own. Empty if there is none.
[[nodiscard]] std::filesystem::path home_folder();
// The folder of the running program, where the other programs are too.
[[nodiscard]] std::filesystem::path program_folder();
[[nodiscard]] std::filesystem::path built_in_packs_folder();

}  // namespace fracas
