#include "server/content/quantities.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include <fmt/ranges.h>

#include "shared/base/letter_case.hpp"
#include "shared/base/time.hpp"

namespace fracas {
namespace {

struct Suffix {
  proto::Unit unit;
  std::string_view word;
  double factor;  // to the field's own unit
};

constexpr double one_second = ticks_per_second;
constexpr std::array suffixes{Suffix{proto::DURATION, "ticks", 1},
                              Suffix{proto::DURATION, "ms", one_second / 1000},
                              Suffix{proto::DURATION, "s", one_second},
                              Suffix{proto::DURATION, "min", 60 * one_second},
                              Suffix{proto::DURATION, "h", 3600 * one_second},
                              Suffix{proto::SPEED, "px/tick", 1},
                              Suffix{proto::SPEED, "px/s", 1 / one_second}};

Result<double> read_amount(const toml::node& node, proto::Unit unit) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  if (const auto* decimal = node.as_floating_point()) return decimal->get();

  const std::string text = lower_case(node.value_or(std::string()));
  double amount = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
  std::string_view word(end);
  while (word.starts_with(' ')) word.remove_prefix(1);
  std::vector<std::string_view> words;
  for (const Suffix& suffix : suffixes) {
    if (suffix.unit != unit) continue;
    if (error == std::errc{} && suffix.word == word) return amount * suffix.factor;
    words.push_back(suffix.word);
  }
  if (words.empty()) return fail("it must be a number, not {}", in_words(node));
  return fail(R"(it must be a number of {}, or text such as "2 {}" with one of the units {})",
              words.front(), words.back(), fmt::join(words, ", "));
}

}  // namespace

Result<std::int32_t> read_quantity(const toml::node& node, const Field& field) {
  const proto::Unit unit = spec_of(field).unit();
  const auto amount = read_amount(node, unit);
  if (!amount) return fail(amount.error());
  const double exact = *amount * measure_of(field).stored_per_unit;
  const double stored = std::round(exact);
  if (const auto cause = out_of_range(field, stored)) return fail("{}", *cause);
  if (std::abs(exact - stored) > 1e-6) {
    if (unit == proto::COUNT) return fail("{} is not a whole number", *amount);
    if (unit == proto::DURATION) {
      return fail("that is {:.4g} ticks of 1/60 s; write a whole number of them, such as {}", exact,
                  std::ceil(exact));
    }
    // A quantity of 0 often means none at all.
    if (stored == 0) return fail("{} is too small to tell from 0", *amount);
  }
  return static_cast<std::int32_t>(stored);
}

Result<std::uint32_t> read_colour(std::string_view text) {
  if (text.starts_with('#') && (text.size() == 7 || text.size() == 9)) {
    std::uint32_t colour = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(&text[1], end, colour, 16).ptr == end) {
      return text.size() == 7 ? colour << 8U | 0xffU : colour;
    }
  }
  return fail(R"(a colour is written "#rrggbb" or "#rrggbbaa")");
}

}  // namespace fracas
