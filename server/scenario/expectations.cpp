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

}  // namespace

Expectation read_expectation(const TomlReader& keys, const Pack& pack, Tick first, Tick last) {
  Expectation expectation{.place = keys.place()};
  std::span<const replay::FieldInfo> fields = replay::event_fields;
  if (!keys.has("type")) {
    if (!keys.has("name")) {
      keys.report({}, "an expectation needs the type of an event, or the name of an entity");
      return expectation;
    }
    keys.require({"tick"});
    expectation.subject = Expectation::Subject::entity;
    fields = replay::entity_fields;
  }
  std::vector<std::string> known{"count"};
  for (const replay::FieldInfo& field : fields) {
    known.emplace_back(field.name);
    if (auto value = read_value(keys, field, pack)) {
      expectation.fields.push_back({field.name, std::move(*value)});
    }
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
