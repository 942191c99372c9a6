// Events and entities as named values. The JSON of `events`, the rows of `export` and a scenario's
// expectations all follow from these.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/story/roster.hpp"
#include "shared/sim/world.hpp"

namespace fracas::replay {

using Pair = std::array<double, 2>;
using FieldValue = std::variant<bool, std::int64_t, double, std::string, Pair>;

struct Field {
  std::string name;
  FieldValue value;

  bool operator==(const Field&) const = default;
};
using Fields = std::vector<Field>;

// What a field holds. From `text` on, they are all text.
enum class FieldType {
  flag,
  whole,
  signed_whole,
  decimal,
  pair,
  text,
  kind,
  skill,
  zone_class,
  banner,
  event_type,
};

struct FieldInfo {
  std::string_view name;
  FieldType type;
};

// All that an outcome can have.
inline constexpr auto event_fields = std::to_array<FieldInfo>({
    {"tick", FieldType::whole},       {"type", FieldType::event_type},
    {"actor", FieldType::text},       {"actor_id", FieldType::whole},
    {"actor_kind", FieldType::kind},  {"actor_bot", FieldType::flag},
    {"target", FieldType::text},      {"target_id", FieldType::whole},
    {"target_kind", FieldType::kind}, {"target_bot", FieldType::flag},
    {"skill", FieldType::skill},      {"hazard", FieldType::text},
    {"team", FieldType::whole},       {"damage", FieldType::whole},
    {"item", FieldType::text},        {"aim", FieldType::decimal},
    {"wave", FieldType::whole},       {"verdict", FieldType::text},
    {"winner", FieldType::text},      {"x", FieldType::decimal},
    {"y", FieldType::decimal},        {"zone", FieldType::zone_class},
    {"zone_name", FieldType::text},   {"zone_team", FieldType::whole},
    {"banner", FieldType::banner},    {"amount", FieldType::signed_whole},
    {"time", FieldType::whole},       {"text", FieldType::text},
});

// All that an entity can have.
inline constexpr auto entity_fields = std::to_array<FieldInfo>({
    {"tick", FieldType::whole},
    {"name", FieldType::text},
    {"id", FieldType::whole},
    {"kind", FieldType::kind},
    {"hp", FieldType::whole},
    {"score", FieldType::whole},
    {"team", FieldType::whole},
    {"at", FieldType::pair},
    {"cell", FieldType::pair},
});

// All that a team can have.
inline constexpr auto team_fields = std::to_array<FieldInfo>({
    {"tick", FieldType::whole},
    {"team", FieldType::whole},
    {"score", FieldType::whole},
});

[[nodiscard]] Fields fields_of(const StoryEvent& event, const Pack& pack);
[[nodiscard]] Fields fields_of(const Entity& entity, const World& world, const Pack& pack);
[[nodiscard]] Fields fields_of(Team team, const World& world);
// Of a move, an attack or a pick.
[[nodiscard]] Fields fields_of(const Event& input, Tick tick, const Roster::Member& actor,
                               const Pack& pack);
[[nodiscard]] Fields fields_of(const logfile::ChatRow& line, const logfile::Entry& entry);

// "move", "attack" or "pick"; empty for the others.
[[nodiscard]] std::string_view input_type_of(const Event& event);
// Without the outcome "pick", which only repeats the key press for a script to hear.
[[nodiscard]] std::vector<std::string> outcome_types();

// Null if there is none.
[[nodiscard]] const FieldValue* find_field(const Fields& fields, std::string_view name);

// Lengths are shown to a hundredth of a pixel.
[[nodiscard]] double rounded(double number);
[[nodiscard]] inline double rounded(Fixed length) { return rounded(to_pixels(length)); }

}  // namespace fracas::replay
