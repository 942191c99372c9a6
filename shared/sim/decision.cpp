#include "shared/sim/decision.hpp"

#include <cstring>
#include <type_traits>
#include <utility>

namespace fracas::decide {

Arguments arguments_of(const Verb& verb) {
  Arguments arguments{};
  std::visit(
      [&]<typename Chosen>(const Chosen& chosen) {
        static_assert(std::has_unique_object_representations_v<Chosen> &&
                      sizeof chosen <= sizeof arguments);
        std::memcpy(arguments.data(), &chosen, sizeof chosen);
      },
      verb);
  return arguments;
}

std::optional<Verb> verb_from(std::size_t index, const Arguments& arguments) {
  static constexpr auto blanks = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array{Verb{std::in_place_index<Index>}...};
  }(std::make_index_sequence<std::variant_size_v<Verb>>{});
  if (index >= blanks.size()) return std::nullopt;
  Verb verb = blanks[index];
  std::visit(
      [&](auto& chosen) {
        std::memcpy(static_cast<void*>(&chosen), arguments.data(), sizeof chosen);
      },
      verb);
  return verb;
}

}  // namespace fracas::decide
