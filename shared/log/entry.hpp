// One tick of a log, in types of the log's own, which stay as they are when the simulation changes.
// A row's members are its columns in the file, in order: `proto/events.proto` lists them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/ids.hpp"
#include "shared/base/time.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/log/texts.hpp"
#include "shared/state/entity_state.hpp"
#include "shared/state/outcome.hpp"

namespace fracas::logfile {

struct EventRow {
  enum class Type : std::uint32_t {
    move,
    look,
    attack,
    pick,
    join,
    leave,
    take_over,
    change_team,
    remove,
    end_match,
    abort,
    decide,
  };
  Type type = Type::move;
  PlayerId player = PlayerId::none;
  Angle aim;
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t jump = 0;
  SkillId skill = SkillId::none;
  std::int32_t aimed = 0;
  std::int32_t rewind = 0;
  TextId name = TextId::empty;
  std::int32_t bot = 0;
  Team team = Team::none;
  EntityId entity = EntityId::none;
  std::int32_t flag = 0;
  std::array<std::int32_t, 5> arguments{};

  bool operator==(const EventRow&) const = default;
};

struct OutcomeRow {
  struct Party {
    EntityId entity = EntityId::none;
    KindId kind = KindId::none;
    PlayerId player = PlayerId::none;
    TextId name = TextId::empty;

    bool operator==(const Party&) const = default;
  };
  OutcomeType type = OutcomeType::join;
  Party actor;
  Vec at;
  SkillId skill = SkillId::none;
  Angle aim;
  Party target;
  std::int32_t amount = 0;
  Vec to;
  Hazard hazard = Hazard::none;
  Team team = Team::none;
  Verdict verdict = Verdict::undecided;
  ZoneId zone = ZoneId::none;
  BannerId banner = BannerId::none;

  bool operator==(const OutcomeRow&) const = default;
};

struct ChatRow {
  TextId name = TextId::empty;
  TextId text = TextId::empty;

  bool operator==(const ChatRow&) const = default;
};

struct MatchRow {
  Tick tick;
  Fixed view_top;
  std::int32_t waves_begun = 0;
  MapId map{};
  Verdict verdict = Verdict::undecided;
  Tick ended_at;
  PlayerId winner = PlayerId::none;
  Team winning_team = Team::none;
  std::array<std::int32_t, 4> team_scores{};
  std::int32_t score_limit = 0;
  Tick time_limit;
  DoorSet open_doors = 0;

  bool operator==(const MatchRow&) const = default;
};

// What a player shows of themselves. The world doesn't hold it, so it can't be simulated again.
struct Persona {
  std::uint32_t appearance = 0;
  std::uint32_t emote = 0;  // the last
  Tick emoted_at;

  bool operator==(const Persona&) const = default;
};

struct PlayerRow {
  PlayerId id = PlayerId::none;
  std::int32_t score = 0;
  std::int32_t defeats = 0;
  std::int32_t falls = 0;
  EntityId character = EntityId::none;
  TextId name = TextId::empty;
  Team team = Team::none;
  std::int32_t bot = 0;
  std::int32_t best_time = 0;
  ZoneId objective = ZoneId::none;
  Persona persona;

  bool operator==(const PlayerRow&) const = default;
};

struct CrumbleRow {
  std::uint32_t id = 0;
  std::int32_t column = 0;
  std::int32_t row = 0;
  Tick falls_at;

  bool operator==(const CrumbleRow&) const = default;
};

struct VariableRow {
  std::uint32_t id = 0;
  EntityId entity = EntityId::none;
  Team team = Team::none;
  TextId name = TextId::empty;
  std::int32_t value = 0;

  bool operator==(const VariableRow&) const = default;
};

// All that it takes to draw a tick. Each list is in order of id.
struct View {
  MatchRow status;
  std::vector<EntityState> entities;
  std::vector<PlayerRow> scores;
  std::vector<CrumbleRow> crumbles;
  std::vector<VariableRow> variables;

  bool operator==(const View&) const = default;
};

// How many of an entity's fields and flags a log has. Those that came after it have their defaults.
struct ViewLayout {
  std::size_t fields = entity_field_count;
  std::size_t flags = entity_flag_names.size();
};

// That of release 0.1.0, whose keyframes don't state theirs.
inline constexpr ViewLayout first_layout{.fields = 14, .flags = 5};

// Forgets what such a log could not hold, so that the view can be compared with one of its own.
inline void restrict_to(ViewLayout layout, View& view) {
  for (EntityState& state : view.entities) {
    auto columns = std::bit_cast<std::array<std::uint32_t, entity_field_count>>(EntityState{});
    std::memcpy(columns.data(), &state, layout.fields * sizeof(std::uint32_t));
    state = std::bit_cast<EntityState>(columns);
    state.flags = EntityFlags{number_of(state.flags) & ((1U << layout.flags) - 1)};
  }
}

// Null if there is none.
template <typename Row>
const Row* find_row(const std::vector<Row>& rows, decltype(Row::id) id) {
  const auto found = std::ranges::lower_bound(rows, id, {}, &Row::id);
  return found != rows.end() && found->id == id ? &*found : nullptr;
}

struct Keyframe {
  enum class Reason : std::uint32_t { periodic, start, resume, after_gap, stop };
  Reason reason = Reason::periodic;
  std::string world;  // a serialised `proto::World`

  bool opens_segment() const { return reason != Reason::periodic && reason != Reason::stop; }
};

// A step; or a keyframe, which most often has the tick of the step before it.
struct Entry {
  Tick tick;
  std::uint32_t hash = 0;
  std::optional<Keyframe> keyframe;
  std::vector<EventRow> inputs;
  std::vector<OutcomeRow> reports;
  std::vector<ChatRow> chat;

  // These carry over from entry to entry, and begin anew at each keyframe.
  std::uint32_t rules_version = 0;
  ViewLayout layout;
  View view;  // the latest
  Texts texts;

  bool has_view() const { return view.status.tick == tick; }
};

}  // namespace fracas::logfile
