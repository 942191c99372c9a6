#include "server/scenario/expectations.hpp"

#include <limits>

#include "server/scenario/words.hpp"

namespace fracas {
namespace {

using replay::FieldType;
using replay::FieldValue;

constexpr std::int64_t largest_whole = std::numeric_limits<std::uint32_t>::max();

// A slip in one of these would else pass as something that never happens.
std::vector<std::string> choices_for(FieldType type, const Pack& pack) {
  if (type == FieldType::kind) return names_in(pack.kinds);
  if (type == FieldType::zone_class) return names_in(pack.zone_classes);
  if (type == FieldType::banner) return names_in(pack.banners);
  return type == FieldType::skill ? names_in(pack.skills) : replay::outcome_types();
}

std::optional<FieldValue> read_value(const TomlReader& keys, const replay::FieldInfo& field,
                                     const Pack& pack) {
  constexpr double reach = to_pixels(farthest);
  switch (field.type) {
    case FieldType::flag:
      return keys.flag(field.name);
    case FieldType::whole:
      return keys.number<std::int64_t>(field.name, 0, largest_whole);
    case FieldType::signed_whole:
      return keys.number<std::int64_t>(field.name, -largest_whole, largest_whole);
    case FieldType::decimal:
      if (const auto number = keys.number(field.name, -reach, reach)) {
        return replay::rounded(*number);
      }
      return std::nullopt;
    case FieldType::pair:
      if (const auto pair = keys.read(field.name, pair_in<double>, -reach, reach)) {
        return replay::Pair{replay::rounded((*pair)[0]), replay::rounded((*pair)[1])};
      }
      return std::nullopt;
    case FieldType::text:
      return keys.text(field.name);
    case FieldType::kind:
    case FieldType::skill:
    case FieldType::zone_class:
    case FieldType::banner:
    case FieldType::event_type:
      break;
  }
  const auto word = keys.text(field.name);
  if (!word || keys.has_reported_enough()) return word;
  const std::vector<std::string> known = choices_for(field.type, pack);
  if (std::ranges::count(known, *word) == 0) {
    keys.report(field.name, unknown_word(field.name, *word, known));
  }
  return word;
}

void read_variables(const TomlReader& values, Expectation& expectation) {
  using Limits = std::numeric_limits<std::int32_t>;
  for (const std::string& name : values.keys()) {
    const auto value = values.number(name, Limits::min(), Limits::max());
    expectation.fields.push_back(variable_field(name, value.value_or(0)));
    expectation.variables.push_back(name);
  }
}

std::optional<Expectation::Subject> subject_of(const TomlReader& keys) {
  if (keys.has("type")) return Expectation::Subject::event;
  if (keys.has("name")) return Expectation::Subject::entity;
  if (keys.has("team")) return Expectation::Subject::team;
  return keys.has("vars") ? std::optional{Expectation::Subject::match} : std::nullopt;
}

std::span<const replay::FieldInfo> fields_about(Expectation::Subject subject) {
  if (subject == Expectation::Subject::event) return replay::event_fields;
  if (subject == Expectation::Subject::entity) return replay::entity_fields;
  if (subject == Expectation::Subject::team) return replay::team_fields;
  return std::span{replay::team_fields}.first(1);  // the tick
}

}  // namespace

Expectation read_expectation(const TomlReader& keys, const Pack& pack, Tick first, Tick last) {
  Expectation expectation{.place = keys.place()};
  const auto subject = subject_of(keys);
  if (!subject) {
    keys.report(
        {},
        "an expectation needs the type of an event, or the name of an entity, or a team, or vars");
    return expectation;
  }
  expectation.subject = *subject;
  std::vector<std::string> known{"count"};
  for (const replay::FieldInfo& field : fields_about(*subject)) {
    known.emplace_back(field.name);
    if (auto value = read_value(keys, field, pack)) {
      expectation.fields.push_back({std::string{field.name}, std::move(*value)});
    }
  }
  if (subject != Expectation::Subject::event) {
    keys.require({"tick"});
    known.emplace_back("vars");
    if (const auto values = keys.table("vars")) read_variables(*values, expectation);
  }
  keys.allow_only(known);
  expectation.count = keys.number<std::int64_t>("count", 0, largest_whole);

  const auto* tick = std::get_if<std::int64_t>(find_field(expectation.fields, "tick"));
  if (tick && (*tick < first.number || *tick > last.number)) {
    keys.report("tick", fmt::format("there is no tick {}: the scenario has ticks {} to {}", *tick,
                                    first.number, last.number));
  }
  return expectation;
}

}  // namespace fracas
