#include "shared/base/fault.hpp"

#include "shared/base/text.hpp"

namespace fracas {

std::string describe(const Fault& fault) {
  const auto& [file, line] = fault.place;
  if (file.empty()) return printable(fault.cause);
  if (line == 0) return printable(fmt::format("{}: {}", file.string(), fault.cause));
  return printable(fmt::format("{}:{}: {}", file.string(), line, fault.cause));
}

std::string unknown_word(std::string_view what, std::string_view word,
                         std::span<const std::string> known) {
  if (known.empty()) return fmt::format(R"(unknown {} "{}"; there are none)", what, word);
  return fmt::format(R"(unknown {} "{}"; the nearest known one is "{}")", what, word,
                     nearest_word(word, known));
}

}  // namespace fracas
