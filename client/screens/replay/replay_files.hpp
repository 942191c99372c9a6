// Where replays and clips are kept, and their names. Errors are sentences for the player.
#pragma once

#include <filesystem>
#include <string>

#include "shared/base/result.hpp"

namespace fracas::screens {

inline constexpr std::size_t max_title_bytes = 120;

// Where videos and GIFs go.
[[nodiscard]] std::filesystem::path clips_folder();

// `wanted`, or if that is taken, the same with "-2" or a higher number.
[[nodiscard]] std::filesystem::path unused_name(const std::filesystem::path& wanted);

// A log's title is its file's name. Empty if that is one which a server made up.
[[nodiscard]] std::string title_of(const std::filesystem::path& log);

// Neither touches a log that is being written, and no other file is replaced.
[[nodiscard]] Result<std::filesystem::path> rename_log(const std::filesystem::path& log,
                                                       std::string_view title);
[[nodiscard]] Result<> delete_log(const std::filesystem::path& log);

}  // namespace fracas::screens
