// A desktop may name a file by its URL.
#pragma once

#include <charconv>
#include <filesystem>
#include <string>
#include <string_view>

namespace fracas {

inline constexpr std::string_view file_url_prefix = "file://";

// Anything but such a URL is a path already.
[[nodiscard]] inline std::filesystem::path path_from(std::string_view text) {
  if (!text.starts_with(file_url_prefix)) return text;
  std::string path{text.substr(file_url_prefix.size())};
  for (std::size_t at = path.find('%'); at != std::string::npos && at + 2 < path.size();
       at = path.find('%', at + 1)) {
    unsigned char byte = 0;
    if (std::from_chars(&path[at + 1], &path[at + 3], byte, 16).ptr == &path[at + 3])
      path.replace(at, 3, 1, static_cast<char>(byte));
  }
  return path;
}

}  // namespace fracas
