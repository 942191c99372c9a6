// The names that things go by inside a match. Each is its own type, so that none passes for
// another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace fracas {

// Given out in rising order by the simulation, and never twice in a match.
enum class EntityId : std::uint32_t { none = 0 };
// Given out by the room, and kept from match to match.
enum class PlayerId : std::uint32_t { none = 0 };
// Teams count from 1.
enum class Team : std::int32_t { none = 0 };

// A name or a line of chat, among those that a log has had since its last keyframe.
enum class TextId : std::uint32_t { empty = 0 };

// Places in the pack's lists.
enum class KindId : std::int32_t { none = -1 };
enum class SkillId : std::int32_t { none = -1 };
enum class FormationId : std::int32_t { none = -1 };
enum class LevelId : std::int32_t { none = -1 };
enum class MapId : std::int32_t {};
enum class ZoneClassId : std::int32_t { none = -1 };
enum class ReadoutId : std::int32_t { none = -1 };
enum class BannerId : std::int32_t { none = -1 };
// A place among the zones of the match's map.
enum class ZoneId : std::int32_t { none = -1 };
// A place among the names that the match's script has given to variables.
enum class VariableId : std::int32_t { none = -1 };

template <typename Id>
  requires std::is_enum_v<Id>
constexpr std::underlying_type_t<Id> number_of(Id id) {
  return static_cast<std::underlying_type_t<Id>>(id);
}

template <typename Id>
  requires std::is_enum_v<Id>
constexpr std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

}  // namespace fracas
