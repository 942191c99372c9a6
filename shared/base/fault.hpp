// What is wrong in a file that somebody wrote, and where.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/base/result.hpp"

namespace fracas {

struct Place {
  std::filesystem::path file;  // empty if the cause says where
  int line = 0;                // 0 for the whole file

  bool operator==(const Place&) const = default;
};

struct Fault {
  Place place;
  std::string cause;

  bool operator==(const Fault&) const = default;
};

using Faults = std::vector<Fault>;

template <typename... Arguments>
[[nodiscard]] tl::unexpected<Fault> fault_at(Place place, fmt::format_string<Arguments...> format,
                                             Arguments&&... arguments) {
  return tl::unexpected(
      Fault{std::move(place), fmt::format(format, std::forward<Arguments>(arguments)...)});
}

// "file:line: cause", safe for a terminal.
[[nodiscard]] std::string describe(const Fault& fault);

// The known word that is near, or else all the choices.
[[nodiscard]] std::string hint_at(std::string_view word, std::span<const std::string> known);

// Such as `; the nearest name there is "hero.png"`, for the first part of a path that doesn't
// exist.
[[nodiscard]] std::string hint_for_missing(const std::filesystem::path& path);

// Such as `unknown kind "bta"; the nearest known one is "bat"`.
[[nodiscard]] std::string unknown_word(std::string_view what, std::string_view word,
                                       std::span<const std::string> known);

}  // namespace fracas
