// The members of the match, of a team and of a zone.
#include <array>

#include "server/referee/api.hpp"
#include "shared/sim/queries.hpp"

namespace fracas::lua {
namespace {

void require_match(const Call& call) { call.require(1, Handle::Type::match, "the match"); }

const Zone& zone_of(const Call& call) { return *call.ruling().map().zone(call.zone(1)); }

// With no team, all of them.
std::vector<EntityId> characters_on(const Call& call, Team team) {
  call.charge(call.world().players.size());
  std::vector<EntityId> characters;
  for (const Player& player : call.world().players) {
    if (team == Team::none || character_of(call.world(), player).team == team)
      characters.push_back(player.character);
  }
  return characters;
}

std::vector<Team> all_teams(const Call& call) {
  std::vector<Team> teams;
  for (std::int32_t team = 1; team <= call.pack().rules.teams; ++team) teams.push_back(Team{team});
  return teams;
}

std::vector<EntityId> entities_of_kind(const Call& call) {
  require_match(call);
  const auto kind = call.named<KindId>(2, "kind", call.pack().kinds);
  call.charge(call.world().entities.size() / 8);
  std::vector<EntityId> found;
  for (const Entity& entity : call.world().entities) {
    if (entity.kind == kind && in_play(entity)) found.push_back(entity.id);
  }
  return found;
}

std::vector<ZoneId> zones_of_class(const Call& call) {
  require_match(call);
  const auto zone_class = call.named<ZoneClassId>(2, "class of zones", call.pack().zone_classes);
  call.charge(call.ruling().map().zones.size() / 8);
  std::vector<ZoneId> found;
  for (std::int32_t id = 0; const Zone& zone : call.ruling().map().zones) {
    if (zone.zone_class == zone_class) found.push_back(ZoneId{id});
    ++id;
  }
  return found;
}

EntityId spawn_entity(const Call& call) {
  require_match(call);
  const auto kind = call.named<KindId>(2, "kind", call.pack().kinds);
  if (const Role role = call.pack()[kind].role; role == Role::player || role == Role::projectile)
    call.refuse("a script can't spawn a player or a projectile");
  const Vec at = call.point(3);
  const Team team = call.has(5) ? call.team(5) : Team::none;
  // What it spawns costs time in every later step, which no budget of the script's would count.
  const std::size_t most =
      1024 + 8 * call.world().players.size() + call.ruling().map().placements.size();
  if (call.world().entities.size() >= most) return EntityId::none;
  const EntityId id = call.world().match.next_entity;
  call.decide(decide::Spawn{kind, team, at});
  return call.find(id) ? id : EntityId::none;
}

void announce(const Call& call) {
  require_match(call);
  const auto banner = call.named<BannerId>(2, "banner", call.pack().banners);
  const Holder about =
      call.pack()[banner].personal ? Holder{call.character(3)} : call.player_or_team(3);
  call.decide(decide::Announce{banner, about, call.has(4) ? call.whole(4) : 0});
}

void finish(const Call& call) {
  require_match(call);
  if (!call.has(2)) {
    call.decide({.action = EndMatch{}});
  } else if (call.handle(2).type == Handle::Type::entity) {
    call.decide(decide::Finish{Verdict::won, {call.character(2)}});
  } else if (call.handle(2).type != Handle::Type::none) {
    call.decide(decide::Finish{Verdict::won, call.player_or_team(2)});
  } else {
    const auto* verdict =
        std::ranges::find(verdict_names.begin() + 1, verdict_names.end(), call.text(2));
    if (verdict == verdict_names.end())
      call.expected(2, R"(a player, a team, "won", "lost" or "drawn")");
    call.decide(decide::Finish{static_cast<Verdict>(verdict - verdict_names.begin())});
  }
}

std::vector<EntityId> characters_in_zone(const Call& call) {
  const ZoneId zone = call.zone(1);
  call.charge(call.world().contacts.size() / 4);
  std::vector<EntityId> inside;
  for (const Contact& contact : call.world().contacts) {
    const Entity* character = contact.zone == zone ? call.find(contact.character) : nullptr;
    if (character && in_play(*character)) inside.push_back(contact.character);
  }
  return inside;
}

bool is_open(const Call& call) { return (call.world().match.open_doors & zone_of(call).door) != 0; }

void switch_door(const Call& call, bool open) {
  if (zone_of(call).door == 0) call.expected(1, "a door");
  if (open && !is_open(call)) call.decide(decide::OpenDoor{call.zone(1)});
  if (!open && is_open(call)) call.decide(decide::CloseDoor{call.zone(1)});
}

}  // namespace

std::span<const Member> match_members() {
  static constexpr std::array members{
      field("tick", [](const Call& call) { return call.world().tick.number; }),
      field("vars", [](const Call&) { return Handle{0, Handle::Type::match_variables}; }),
      field("time_left",
            [](const Call& call) {
              return time_limit_of(call.pack(), call.world().match).count() -
                     call.world().tick.number;
            }),
      field("score_limit",
            [](const Call& call) { return score_limit_of(call.pack(), call.world().match); }),
      field("map", [](const Call& call) { return std::string_view{call.ruling().map().name}; }),
      field("players", [](const Call& call) { return characters_on(call, Team::none); }),
      field("teams", [](const Call& call) { return all_teams(call); }),
      method("entities", [](const Call& call) { return entities_of_kind(call); }),
      method("zones", [](const Call& call) { return zones_of_class(call); }),
      method("spawn", [](const Call& call) { return spawn_entity(call); }),
      method("announce", [](const Call& call) { announce(call); }),
      method("finish", [](const Call& call) { finish(call); })};
  return members;
}

std::span<const Member> team_members() {
  static constexpr std::array members{
      field("number", [](const Call& call) { return number_of(call.team(1)); }),
      field(
          "vars",
          [](const Call& call) { return Handle{call.handle(1).id, Handle::Type::team_variables}; }),
      field("score",
            [](const Call& call) {
              return call.world().match.team_scores[index_of(call.team(1)) - 1];
            }),
      field("players", [](const Call& call) { return characters_on(call, call.team(1)); }),
      method("add_score", [](const Call& call) {
        call.decide(decide::AddScore{{.team = call.team(1)}, call.whole(2)});
      })};
  return members;
}

std::span<const Member> zone_members() {
  static constexpr std::array members{
      field("class",
            [](const Call& call) {
              return std::string_view{call.pack()[zone_of(call).zone_class].name};
            }),
      field("name", [](const Call& call) { return std::string_view{zone_of(call).name}; }),
      field("team", [](const Call& call) { return zone_of(call).team; }),
      field("x", [](const Call& call) { return call.point(1).x; }),
      field("y", [](const Call& call) { return call.point(1).y; }),
      field("players", [](const Call& call) { return characters_in_zone(call); }),
      field("is_open", [](const Call& call) { return is_open(call); }),
      method("open", [](const Call& call) { switch_door(call, true); }),
      method("close", [](const Call& call) { switch_door(call, false); })};
  return members;
}

}  // namespace fracas::lua
