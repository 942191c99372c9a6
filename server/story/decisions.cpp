#include "server/story/decisions.hpp"

#include <cmath>
#include <utility>

namespace fracas::replay {
namespace {

constexpr auto names_by_verb = std::to_array<ArgumentNames>({
    {"entity", "team", "value"},                       // set_variable
    {"entity", "team", "points"},                      // add_score
    {"entity", "score"},                               // set_score
    {"verdict", "entity", "team"},                     // finish
    {"kind", "team", "x", "y"},                        // spawn
    {"entity", "x", "y"},                              // move_to
    {"entity", "by", "amount"},                        // hurt
    {"entity", "amount"},                              // heal
    {"entity", "by"},                                  // defeat
    {"entity", "ticks", "speed", "damage", "shield"},  // give_effect
    {"entity", "skill"},                               // give_skill
    {"entity", "skill"},                               // take_skill
    {"entity"},                                        // respawn
    {"entity", "prop"},                                // carry
    {"entity", "duty", "target", "zone"},              // set_objective
    {"zone"},                                          // open_door
    {"zone"},                                          // close_door
    {"banner", "entity", "team", "amount"},            // announce
    {"entity", "ticks"},                               // record_time
});

constexpr auto every_verb = std::make_index_sequence<std::variant_size_v<decide::Verb>>{};

static_assert(names_by_verb.size() == decide::verb_names.size(), "each verb needs its names");

std::optional<FieldValue> name_at(std::int32_t place, const auto& list) {
  if (place < 0 || place >= std::ssize(list)) return std::nullopt;
  return list[static_cast<std::size_t>(place)].name;
}

std::optional<FieldValue> argument_value(std::string_view name, std::int32_t number,
                                         const Pack& pack) {
  if (name == "kind") return name_at(number, pack.kinds);
  if (name == "skill") return name_at(number, pack.skills);
  if (name == "banner") return name_at(number, pack.banners);
  if (name != "x" && name != "y") return std::int64_t{number};
  const double length = 1.0 * number / units_per_pixel;
  if (std::abs(length) > to_pixels(farthest)) return std::nullopt;
  // Four decimals tell each 1/600 px from the next.
  return std::round(length * 10'000) / 10'000;
}

}  // namespace

const ArgumentNames& argument_names(std::size_t verb) { return names_by_verb.at(verb); }

decide::Arguments default_arguments(std::size_t verb) {
  static const auto defaults = []<std::size_t... Verb>(std::index_sequence<Verb...>) {
    return std::array{decide::arguments_of(decide::Verb{std::in_place_index<Verb>})...};
  }(every_verb);
  return defaults.at(verb);
}

std::optional<Fields> fields_of(const Decision& decision, const Pack& pack) {
  Fields fields;
  if (std::holds_alternative<decide::SetVariable>(decision.verb)) {
    if (!is_variable_name(decision.variable)) return std::nullopt;
    fields.push_back({"name", decision.variable});
  }
  const ArgumentNames& names = argument_names(decision.verb.index());
  const decide::Arguments defaults = default_arguments(decision.verb.index());
  const decide::Arguments arguments = arguments_of(decision.verb);
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (arguments[place] == defaults[place]) continue;
    std::optional<FieldValue> value = argument_value(names[place], arguments[place], pack);
    if (!value) return std::nullopt;
    fields.push_back({std::string{names[place]}, std::move(*value)});
  }
  return fields;
}

}  // namespace fracas::replay
