#include "shared/base/fault.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "shared/base/text.hpp"

namespace fracas {

std::string describe(const Fault& fault) {
  const auto& [file, line] = fault.place;
  if (file.empty()) return printable(fault.cause);
  if (line == 0) return printable(fmt::format("{}: {}", file.string(), fault.cause));
  return printable(fmt::format("{}:{}: {}", file.string(), line, fault.cause));
}

std::string hint_at(std::string_view word, std::span<const std::string> known) {
  constexpr std::size_t most_listed = 40;
  if (known.empty()) return "there are none";
  if (const std::string nearest = nearest_word(word, known); !nearest.empty()) {
    return fmt::format(R"(the nearest known one is "{}")", nearest);
  }
  const std::size_t listed = std::min(known.size(), most_listed);
  return fmt::format(
      "the choices are {}{}", fmt::join(known.first(listed), ", "),
      listed < known.size() ? fmt::format(" and {} more", known.size() - listed) : "");
}

std::string unknown_word(std::string_view what, std::string_view word,
                         std::span<const std::string> known) {
  return fmt::format(R"(unknown {} "{}"; {})", what, word, hint_at(word, known));
}

std::string hint_for_missing(const std::filesystem::path& path) {
  constexpr std::size_t most_compared = 1000;
  std::error_code missing;
  std::filesystem::path wrong = absolute(path, missing);
  while (wrong.has_relative_path() && !exists(wrong.parent_path(), missing)) {
    wrong = wrong.parent_path();
  }
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(wrong.parent_path(), missing)) {
    names.push_back(entry.path().filename().string());
    if (names.size() == most_compared) break;
  }
  std::ranges::sort(names);
  const std::string nearest = nearest_word(wrong.filename().string(), names);
  return nearest.empty() ? "" : fmt::format(R"(; the nearest name there is "{}")", nearest);
}

}  // namespace fracas
