#include "shared/pack/resolve.hpp"

#include <cstring>
#include <map>
#include <ranges>

#include "proto/pack.pb.h"
#include "shared/base/compress.hpp"
#include "shared/pack/limits.hpp"

namespace fracas {
namespace {

static_assert(number_of(Role::prop) == proto::Kind::Role_MAX);
static_assert(number_of(Mind::roam) == proto::Kind::Mind_MAX);
static_assert(number_of(SpawnEdge::right_edge) == proto::Spawn::Entry_MAX);
static_assert(number_of(Respawn::none) == proto::Rules::Respawn_MAX);
static_assert(number_of(Goal::script) == proto::Rules::Goal_MAX);
static_assert(number_of(ReadoutOf::player) == proto::Readout::Holder_MAX);

// The place of each name in its list. The empty name gives `none`.
template <typename Id>
class Ids {
 public:
  explicit Ids(const auto& list) {
    for (int i = 0; i < list.size(); ++i) ids_.emplace(list[i].name(), Id{i});
  }
  Id operator()(std::string_view name) const { return name.empty() ? Id{-1} : ids_.at(name); }

 private:
  std::map<std::string_view, Id> ids_;
};

struct Names {
  Ids<KindId> kind;
  Ids<SkillId> skill;
  Ids<FormationId> formation;
  Ids<LevelId> level;
  Ids<MapId> map;
  Ids<ZoneClassId> zone_class;
};

Motion motion_of(const proto::Kind& kind) {
  if (kind.has_walk()) {
    const proto::Walk& walk = kind.walk();
    return Walk{.speed = {walk.speed()},
                .acceleration = {walk.acceleration()},
                .air_acceleration = {walk.air_acceleration()},
                .gravity = {walk.gravity()},
                .max_fall = {walk.max_fall()},
                .jumps = walk.jumps(),
                .jump_speed = {walk.jump_speed()},
                .jump_cut = {walk.jump_cut()},
                .coyote_time = Ticks{walk.coyote_time()},
                .jump_buffer = Ticks{walk.jump_buffer()},
                .drops_through = walk.drops_through()};
  }
  if (kind.has_fly()) {
    const proto::Fly& fly = kind.fly();
    return Fly{.speed = {fly.speed()},
               .acceleration = {fly.acceleration()},
               .sideways_only = fly.sideways_only(),
               .through_walls = fly.through_walls()};
  }
  if (kind.has_step()) return GridStep{Ticks{kind.step().interval()}};
  if (kind.has_drift()) return Drift{along({kind.drift().direction()}, {kind.drift().speed()})};
  if (kind.has_shuttle()) {
    const proto::Shuttle& shuttle = kind.shuttle();
    const Ticks time{shuttle.time()};
    return Shuttle{{Fixed{shuttle.by().x()} / time.count(), Fixed{shuttle.by().y()} / time.count()},
                   time,
                   Ticks{shuttle.rest()}};
  }
  return Still{};
}

std::optional<TimedEffect> effect_of(const auto& giver) {
  if (!giver.has_effect()) return std::nullopt;
  const proto::Effect& effect = giver.effect();
  return TimedEffect{
      Ticks{effect.duration()}, effect.has_speed() ? std::optional{effect.speed()} : std::nullopt,
      effect.has_damage() ? std::optional{effect.damage()} : std::nullopt, effect.shield()};
}

Kind resolved(const proto::Kind& kind, const Names& names) {
  Kind result{.name = kind.name(),
              .role = static_cast<Role>(kind.role()),
              .hitbox = shape_of(kind.hitbox()),
              .hp = kind.hp(),
              .damage = kind.damage(),
              .score = kind.score(),
              .motion = motion_of(kind),
              .mind = static_cast<Mind>(kind.mind()),
              .sight = {kind.sight()},
              .second_skill = names.skill(kind.second_skill()),
              .reach = {kind.reach()},
              .knockback = {kind.knockback()},
              .heals = kind.heals(),
              .grants = names.skill(kind.grants()),
              .collected_on_touch = kind.collected_on_touch(),
              .lifetime = Ticks{kind.lifetime()},
              .returns_after = Ticks{kind.returns_after()},
              .gives_way_after = Ticks{kind.gives_way_after()},
              .hook = names.skill(kind.hook()),
              .effect = effect_of(kind),
              .marked = kind.marked()};
  for (const std::string& weapon : kind.weapons()) result.weapons.push_back(names.skill(weapon));
  for (const proto::Loot& loot : kind.drops()) {
    result.drops.push_back({names.kind(loot.kind()), loot.chance()});
  }
  return result;
}

Shot resolved(const proto::Shot& shot, const Names& names) {
  return {.projectile = names.kind(shot.projectile()),
          .speed = {shot.speed()},
          .offset = {{shot.offset().x()}, {shot.offset().y()}},
          .direction = shot.has_direction() ? std::optional(Angle{shot.direction()}) : std::nullopt,
          .count = shot.count(),
          .spread = {shot.spread()},
          .range = {shot.range()},
          .gravity = {shot.gravity()},
          .blast = {shot.blast()}};
}

Skill resolved(const proto::Skill& skill, const Names& names) {
  Skill result{.name = skill.name(),
               .cooldown = Ticks{skill.cooldown()},
               .damage = skill.has_damage() ? std::optional(skill.damage()) : std::nullopt,
               .lethal = skill.lethal(),
               .knockback = {skill.knockback()}};
  if (skill.has_shot()) result.effect = resolved(skill.shot(), names);
  if (skill.has_area()) result.effect = Area{{skill.area().radius()}};
  if (skill.has_beam()) result.effect = Beam{{skill.beam().range()}, {skill.beam().width()}};
  if (skill.has_cells()) result.effect = Cells{skill.cells().ahead(), skill.cells().rows()};
  if (const proto::Hook& hook = skill.hook(); skill.has_hook())
    result.effect = Hook{{hook.range()}, {hook.pull()}, {hook.reel()}, {hook.max_speed()}};
  return result;
}

Formation resolved(const proto::Formation& formation, const Names& names) {
  Formation result{.name = formation.name(),
                   .columns = formation.columns(),
                   .spacing = {formation.spacing()},
                   .at = {{formation.at().x()}, {formation.at().y()}},
                   .stride = {formation.stride()},
                   .drop = {formation.drop()},
                   .sweeps = formation.sweeps(),
                   .member_name = formation.member_name(),
                   .skill = names.skill(formation.skill()),
                   .fire_interval = Ticks{formation.fire_interval()}};
  for (const std::string& row : formation.rows()) result.rows.push_back(names.kind(row));
  if (formation.has_lands_at()) result.lands_at = Fixed{formation.lands_at()};
  return result;
}

Wave resolved(const proto::Wave& wave, const Names& names) {
  Wave result{.start = Ticks{wave.start()},
              .length = Ticks{wave.length()},
              .formation = names.formation(wave.formation())};
  for (const proto::Spawn& spawn : wave.spawns()) {
    result.spawns.push_back({.kind = names.kind(spawn.kind()),
                             .interval = Ticks{spawn.interval()},
                             .delay = Ticks{spawn.delay()},
                             .count = spawn.count(),
                             .entry = static_cast<SpawnEdge>(spawn.entry())});
  }
  return result;
}

Level resolved(const proto::Level& level, const Names& names) {
  Level result{.name = level.name(),
               .waits_for_clear = level.waits_for_clear(),
               .repeats = level.repeats(),
               .max_monsters = level.max_monsters()};
  for (const proto::Wave& wave : level.waves()) result.waves.push_back(resolved(wave, names));
  return result;
}

Scroll resolved(const proto::Scroll& scroll, const Names& names) {
  Scroll result{.speed = {scroll.speed()},
                .speed_gain = {scroll.speed_gain()},
                .gain_every = {scroll.gain_every()},
                .max_speed = {scroll.max_speed()},
                .spacing = scaled({scroll.spacing()}, 1000, scroll.density()),
                .ceiling_damage = scroll.ceiling_damage()};
  for (const proto::Scroll::Stair& stair : scroll.stairs()) {
    result.stairs.push_back({names.kind(stair.kind()), stair.weight()});
  }
  return result;
}

Rules resolved(const proto::Rules& rules) {
  return {.goal = static_cast<Goal>(rules.goal()),
          .time_limit = rules.time_limit() == 0 ? longest_match : Ticks{rules.time_limit()},
          .results_time = Ticks{rules.results_time()},
          .players_fight = rules.players_fight(),
          .teams = rules.teams(),
          .respawn = static_cast<Respawn>(rules.respawn()),
          .invincibility = Ticks{rules.invincibility()},
          .entry_time = Ticks{rules.entry_time()},
          .spike_damage = rules.spike_damage(),
          .spike_bounce = {rules.spike_bounce()},
          .crumble_after = Ticks{rules.crumble_after()},
          .crumble_regrow = Ticks{rules.crumble_regrow()},
          .script_picks_teams = rules.script_picks_teams()};
}

ZoneClass resolved(const proto::ZoneClass& zone) {
  return {.name = zone.name(),
          .launch = along({zone.launch().direction()}, {zone.launch().speed()}),
          .effect = effect_of(zone),
          .lethal = zone.lethal()};
}

// A map for two teams also serves a pack with none.
Team team_of(const proto::MapObject& object, const proto::Rules& rules) {
  return object.team() <= rules.teams() ? Team{object.team()} : Team::none;
}

void add_zones(const proto::Layout& layout, const proto::Pack& pack, const Names& names, Map& map) {
  const auto class_of = [&](const Zone& zone) -> auto& {
    return pack.zones(number_of(zone.zone_class));
  };
  for (const proto::MapObject& object : layout.zones()) {
    Zone& zone = map.zones.emplace_back(Zone{names.zone_class(object.kind()), object.name(),
                                             team_of(object, pack.rules()), box_of(object)});
    if (!class_of(zone).door()) continue;
    zone.door = DoorSet{1} << map.doors.size();
    map.doors.push_back(zone.box);
  }
  for (Zone& zone : map.zones) {
    const ZoneClassId opens = names.zone_class(class_of(zone).opens());
    const ZoneClassId leads_to = names.zone_class(class_of(zone).leads_to());
    for (const Zone& other : map.zones) {
      if (other.name != zone.name) continue;
      if (other.zone_class == opens) zone.opens |= other.door;
      if (other.zone_class == leads_to && !zone.leads_to) zone.leads_to = other.box.centre();
    }
  }
}

Map resolved(const proto::Map& map, const proto::Pack& pack, const Names& names) {
  const proto::Rules& rules = pack.rules();
  Map result{.name = map.name(),
             .terrain = terrain_of(map.layout()),
             .level = names.level(map.level()),
             .score_limit = map.has_score_limit() ? map.score_limit() : rules.score_limit(),
             .respawn_delay =
                 Ticks{map.has_respawn_delay() ? map.respawn_delay() : rules.respawn_delay()}};
  std::vector<Vec> common;
  for (const proto::MapObject& object : map.layout().objects()) {
    const Vec at{{object.x()}, {object.y()}};
    const Team team = team_of(object, rules);
    if (object.kind() == spawn_class) {
      result.spawn_points.push_back(at);
      (team == Team::none ? common : result.team_spawn_points[index_of(team) - 1]).push_back(at);
    } else {
      result.placements.push_back({names.kind(object.kind()), object.name(), at, team});
    }
  }
  for (std::vector<Vec>& points : result.team_spawn_points | std::views::take(rules.teams())) {
    if (points.empty()) points = common.empty() ? result.spawn_points : common;
  }
  add_zones(map.layout(), pack, names, result);
  return result;
}

}  // namespace

Shape shape_of(const proto::Hitbox& hitbox) {
  if (hitbox.has_circle()) {
    return circle({{hitbox.circle().x()}, {hitbox.circle().y()}}, {hitbox.circle().radius()});
  }
  const proto::Hitbox::Rectangle& box = hitbox.rectangle();
  return rectangle({{box.x()}, {box.y()}, {box.x() + box.width()}, {box.y() + box.height()}});
}

Box box_of(const proto::MapObject& zone) {
  return box_around({{zone.x()}, {zone.y()}}, {Fixed{zone.width()} / 2, Fixed{zone.height()} / 2});
}

std::uint32_t cells_per_tile(const proto::Layout& layout) {
  return std::max(layout.cells_per_tile(), 1U);
}

Terrain terrain_of(const proto::Layout& layout) {
  const auto parts = static_cast<std::int32_t>(cells_per_tile(layout));
  const std::string bytes = decompress(layout.terrain(), max_map_cells).value();
  std::vector<Ground> ground(bytes.size());
  std::memcpy(ground.data(), bytes.data(), bytes.size());
  const Vec cell_size = pixels(static_cast<std::int32_t>(layout.tile_width()) / parts,
                               static_cast<std::int32_t>(layout.tile_height()) / parts);
  return {cell_size,
          {layout.first_column() * parts, layout.first_row() * parts},
          static_cast<std::int32_t>(layout.columns()) * parts,
          std::move(ground)};
}

bool starts_in_wall(const Terrain& terrain, const proto::Kind& kind, Vec at) {
  const bool meets_walls = kind.role() == proto::Kind::PLAYER || kind.has_walk() ||
                           kind.has_step() || (kind.has_fly() && !kind.fly().through_walls());
  if (kind.has_step()) at = terrain.box_of(terrain.cell_at(at)).centre();
  return meets_walls && terrain.touches(shape_of(kind.hitbox()).bounds() + at, Ground::solid);
}

Pack resolve(const proto::Pack& message) {
  const Names names{Ids<KindId>(message.kinds()),
                    Ids<SkillId>(message.skills()),
                    Ids<FormationId>(message.formations()),
                    Ids<LevelId>(message.levels()),
                    Ids<MapId>(message.maps()),
                    Ids<ZoneClassId>(message.zones())};
  Pack pack{.name = message.name(),
            .view = {{message.view().width()}, {message.view().height()}},
            .rules = resolved(message.rules()),
            .player_kind = names.kind(player_kind_name)};
  for (const auto& kind : message.kinds()) pack.kinds.push_back(resolved(kind, names));
  for (const auto& skill : message.skills()) pack.skills.push_back(resolved(skill, names));
  for (const auto& block : message.formations()) pack.formations.push_back(resolved(block, names));
  for (const auto& level : message.levels()) pack.levels.push_back(resolved(level, names));
  if (message.has_scroll()) pack.scroll = resolved(message.scroll(), names);
  for (const auto& map : message.maps()) {
    pack.maps.push_back(resolved(map, message, names));
    if (message.rotation().empty()) pack.rotation.push_back(names.map(map.name()));
  }
  for (const std::string& map : message.rotation()) pack.rotation.push_back(names.map(map));
  for (const auto& zone : message.zones()) pack.zone_classes.push_back(resolved(zone));
  for (const auto& line : message.hud())
    pack.readouts.push_back({line.name(), static_cast<ReadoutOf>(line.of())});
  for (const auto& banner : message.banners())
    pack.banners.push_back({banner.name(), banner.personal()});
  if (!message.script().empty()) pack.script = Script{message.script(), message.script_source()};
  return pack;
}

}  // namespace fracas
