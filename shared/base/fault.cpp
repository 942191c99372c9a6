#include "shared/base/fault.hpp"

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

}  // namespace fracas
