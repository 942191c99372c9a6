// The members of an entity, and those that only a player has.
#include <array>

#include "server/referee/api.hpp"
#include "shared/sim/queries.hpp"

namespace fracas::lua {
namespace {

// The entity before the dot; blank if it has gone.
Entity self(const Call& call) {
  const Entity* entity = call.find(call.entity(1));
  return entity ? *entity : Entity{};
}

// Blank too if it is no player.
Player own_player(const Call& call) {
  const Player* player = call.find_player_of(call.entity(1));
  return player ? *player : Player{};
}

std::string_view kind_name(const Call& call) {
  const KindId kind = call.kind_of(call.entity(1));
  return kind == KindId::none ? std::string_view{""} : call.pack()[kind].name;
}

std::optional<Vec> home_of(const Call& call) {
  const std::int32_t placement = self(call).placement;
  if (placement < 0) return std::nullopt;
  return call.ruling().map().placements[static_cast<std::size_t>(placement)].at;
}

bool is_at_home(const Call& call) {
  const std::optional<Vec> home = home_of(call);
  const Entity entity = self(call);
  return home && entity.carrier == EntityId::none &&
         squared(entity.position - *home) <= squared(pixels(32));
}

void go_home(const Call& call) {
  const std::optional<Vec> home = home_of(call);
  if (!home && call.find(call.entity(1))) call.expected(1, "an entity that the map has placed");
  if (home) call.decide(decide::MoveTo{call.entity(1), *home});
}

Fixed distance_between(const Call& call) {
  const Vec gap = call.point(2) - call.position_of(call.entity(1));
  return component_of(gap, angle_of(gap)) + pixels(1) / 2;
}

void remove_entity(const Call& call) {
  if (call.kind_of(call.entity(1)) == call.pack().player_kind)
    call.refuse("a script can't remove a player");
  call.decide({.action = Remove{call.entity(1)}});
}

void give_effect(const Call& call) {
  lua_State* lua = call.lua();
  const EntityId entity = call.entity(1);
  if (!lua_istable(lua, 2)) call.expected(2, "a table such as { ticks = 300, speed = 150 }");
  const auto percent = [&](const char* key, std::int32_t most) {
    constexpr std::int32_t thousandths = 10;
    return lua_getfield(lua, 2, key) == LUA_TNIL
               ? -1
               : thousandths * call.whole(-1, 0, most / thousandths);
  };
  if (lua_getfield(lua, 2, "ticks") == LUA_TNIL) call.refuse("an effect needs ticks");
  decide::GiveEffect gift{entity, call.whole(-1, 0, longest_match.count())};
  gift.speed = percent("speed", TimedEffect::most_speed);
  gift.damage = percent("damage", TimedEffect::most_damage);
  lua_getfield(lua, 2, "shield");
  gift.shield = lua_toboolean(lua, -1);
  call.decide(gift);
}

EntityId carried_prop(const Call& call) {
  call.charge(call.world().entities.size() / 8);
  const Entity* prop = carried_by(call.world(), call.entity(1));
  return prop ? prop->id : EntityId::none;
}

void carry(const Call& call, EntityId prop) {
  const KindId kind = prop == EntityId::none ? KindId::none : call.kind_of(prop);
  if (kind != KindId::none && call.pack()[kind].role != Role::prop)
    call.expected(2, "an entity whose role is prop");
  if (carried_prop(call) != prop) call.decide(decide::Carry{call.character(1), prop});
}

Objective objective_at(const Call& call, Duty duty) {
  if (call.handle(2).type == Handle::Type::zone) return {.duty = duty, .zone = call.zone(2)};
  call.require(2, Handle::Type::entity, "an entity or a zone");
  return {duty, call.entity(2)};
}

bool touches(const Call& call) {
  const Objective place = objective_at(call, Duty::none);
  return std::ranges::binary_search(call.world().contacts,
                                    Contact{call.character(1), place.zone, place.entity});
}

// Scripts may say so in every tick, and only a change is worth an event.
void assign(const Call& call, Duty duty) {
  const EntityId character = call.character(1);
  const Objective objective = call.has(2) ? objective_at(call, duty) : Objective{};
  if (own_player(call).objective != objective)
    call.decide(decide::SetObjective{character, objective});
}

void set_score(const Call& call) {
  const decide::SetScore set{call.character(1), call.whole(2)};
  if (own_player(call).score != set.score) call.decide(set);
}

void set_team(const Call& call) {
  const Player* player = call.find_player_of(call.character(1));
  const Team team = call.team(2);
  if (player && self(call).team != team)
    call.decide({player->id, ChangeTeam{team, /*forced=*/true}});
}

SkillId skill_of(const Call& call) { return call.named<SkillId>(2, "skill", call.pack().skills); }

}  // namespace

std::span<const Member> entity_members() {
  static constexpr std::array members{
      field("vars",
            [](const Call& call) {
              return Handle{call.handle(1).id, Handle::Type::entity_variables};
            }),
      field("team", [](const Call& call) { return self(call).team; }),
      field("id", [](const Call& call) { return std::int64_t{number_of(call.entity(1))}; }),
      field("kind", [](const Call& call) { return kind_name(call); }),
      field("name", [](const Call& call) { return name_of(call.world(), call.entity(1)); }),
      field("x", [](const Call& call) { return call.point(1).x; }),
      field("y", [](const Call& call) { return call.point(1).y; }),
      field("hp", [](const Call& call) { return self(call).hp; }),
      field("alive", [](const Call& call) { return in_play(self(call)); }),
      field("carrier", [](const Call& call) { return self(call).carrier; }),
      field("at_home", [](const Call& call) { return is_at_home(call); }),
      method("move_to",
             [](const Call& call) { call.decide(decide::MoveTo{call.entity(1), call.point(2)}); }),
      method("go_home", [](const Call& call) { go_home(call); }),
      method("distance_to", [](const Call& call) { return distance_between(call); }),
      method("hurt",
             [](const Call& call) {
               call.decide(decide::Hurt{call.entity(1), call.entity_or_none(3), call.whole(2, 0)});
             }),
      method("heal",
             [](const Call& call) { call.decide(decide::Heal{call.entity(1), call.whole(2, 0)}); }),
      method("defeat",
             [](const Call& call) {
               call.decide(decide::Defeat{call.entity(1), call.entity_or_none(2)});
             }),
      method("remove", [](const Call& call) { remove_entity(call); }),
      method("give_effect", [](const Call& call) { give_effect(call); })};
  return members;
}

std::span<const Member> player_members() {
  static constexpr std::array members{
      field("score", [](const Call& call) { return own_player(call).score; }),
      field("bot", [](const Call& call) { return own_player(call).controller == Controller::bot; }),
      field("carried", [](const Call& call) { return carried_prop(call); }),
      field("best_time", [](const Call& call) { return own_player(call).best_time; }),
      method("add_score",
             [](const Call& call) {
               call.decide(decide::AddScore{{call.character(1)}, call.whole(2)});
             }),
      method("set_score", [](const Call& call) { set_score(call); }),
      method("set_team", [](const Call& call) { set_team(call); }),
      method("give_skill",
             [](const Call& call) {
               call.decide(decide::GiveSkill{call.character(1), skill_of(call)});
             }),
      method("take_skill",
             [](const Call& call) {
               call.decide(decide::TakeSkill{call.character(1), skill_of(call)});
             }),
      method("respawn", [](const Call& call) { call.decide(decide::Respawn{call.character(1)}); }),
      method("carry", [](const Call& call) { carry(call, call.entity(2)); }),
      method("drop", [](const Call& call) { carry(call, EntityId::none); }),
      method("touches", [](const Call& call) { return touches(call); }),
      method("go_to", [](const Call& call) { assign(call, Duty::go_to); }),
      method("guard", [](const Call& call) { assign(call, Duty::guard); }),
      method("record_time", [](const Call& call) {
        call.decide(
            decide::RecordTime{call.character(1), call.whole(2, 1, call.world().tick.number)});
      })};
  return members;
}

}  // namespace fracas::lua
