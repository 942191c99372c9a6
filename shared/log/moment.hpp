// One tick of a log, in types of the log's own, which stay as they are when the simulation changes.
// A row's members are its columns in the file, in order: `proto/events.proto` lists them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/ids.hpp"
#include "shared/base/time.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/log/texts.hpp"

namespace fracas::logfile {

struct Input {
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

  bool operator==(const Input&) const = default;
};

struct Report {
  enum class Type : std::uint32_t {
    join,
    leave,
    spawn,
    hit,
    defeat,
    drop,
    collect,
    end,
    use,
    impact,
    wave,
  };
  enum class Hazard : std::uint32_t { none, spikes, ceiling, abyss };
  enum class Verdict : std::uint32_t { undecided, won, drawn, lost };
  struct Party {
    EntityId entity = EntityId::none;
    KindId kind = KindId::none;
    PlayerId player = PlayerId::none;
    TextId name = TextId::empty;

    bool operator==(const Party&) const = default;
  };
  Type type = Type::join;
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

  bool operator==(const Report&) const = default;
};

struct Remark {
  TextId name = TextId::empty;
  TextId text = TextId::empty;

  bool operator==(const Remark&) const = default;
};

struct Status {
  Tick tick;
  Fixed view_top;
  std::int32_t waves_begun = 0;
  MapId map{};
  Report::Verdict verdict = Report::Verdict::undecided;
  Tick ended_at;
  PlayerId winner = PlayerId::none;
  Team winning_team = Team::none;
  std::array<std::int32_t, 4> team_scores{};

  bool operator==(const Status&) const = default;
};

struct Sighting {
  static constexpr std::uint32_t faces_left = 1;
  static constexpr std::uint32_t grounded = 2;
  static constexpr std::uint32_t invincible = 4;
  static constexpr std::uint32_t giving_way = 8;
  static constexpr std::uint32_t marching = 16;

  EntityId id = EntityId::none;
  Vec position;
  Vec velocity;
  Angle aim;
  std::uint32_t flags = 0;
  std::int32_t hp = 0;
  KindId kind = KindId::none;
  PlayerId player = PlayerId::none;
  Team team = Team::none;
  SkillId skill = SkillId::none;
  TextId name = TextId::empty;
  std::int32_t strides = 0;

  bool operator==(const Sighting&) const = default;
  bool is(std::uint32_t flag) const { return (flags & flag) != 0; }
};

struct Score {
  PlayerId id = PlayerId::none;
  std::int32_t score = 0;
  std::int32_t defeats = 0;
  std::int32_t falls = 0;
  EntityId character = EntityId::none;
  TextId name = TextId::empty;
  Team team = Team::none;
  std::int32_t bot = 0;

  bool operator==(const Score&) const = default;
};

struct CrumblingCell {
  std::uint32_t id = 0;
  std::int32_t column = 0;
  std::int32_t row = 0;
  Tick falls_at;

  bool operator==(const CrumblingCell&) const = default;
};

// All that it takes to draw a tick. Each list is in order of id.
struct View {
  Status status;
  std::vector<Sighting> sightings;
  std::vector<Score> scores;
  std::vector<CrumblingCell> crumbles;

  bool operator==(const View&) const = default;
};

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
struct Moment {
  Tick tick;
  std::uint32_t hash = 0;
  std::optional<Keyframe> keyframe;
  std::vector<Input> inputs;
  std::vector<Report> reports;
  std::vector<Remark> chat;

  // These carry over from moment to moment, and begin anew at each keyframe.
  std::uint32_t rules_version = 0;
  View view;  // the latest
  Texts texts;

  bool has_view() const { return view.status.tick == tick; }
};

}  // namespace fracas::logfile
