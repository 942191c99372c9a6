#include "server/story/fields.hpp"

#include <algorithm>
#include <cmath>

#include "server/story/story.hpp"

namespace fracas::replay {
namespace {

struct PartyFieldNames {
  const char* name;
  const char* id;
  const char* kind;
  const char* bot;
};
constexpr PartyFieldNames of_actor{"actor", "actor_id", "actor_kind", "actor_bot"};
constexpr PartyFieldNames of_target{"target", "target_id", "target_kind", "target_bot"};

Fields fields_for(Tick tick, std::string_view type) {
  constexpr std::size_t most_fields = 16;  // of one event
  Fields fields;
  fields.reserve(most_fields);
  fields.push_back({"tick", std::int64_t{tick.number}});
  fields.push_back({"type", std::string{type}});
  return fields;
}

void add_party(Fields& fields, const PartyFieldNames& names, const Party& party,
               std::optional<Controller> controller, const Pack& pack) {
  if (party.entity == EntityId::none) return;
  fields.push_back({names.name, name_of(party, pack)});
  fields.push_back({names.id, std::int64_t{number_of(party.entity)}});
  if (party.kind != KindId::none) fields.push_back({names.kind, pack[party.kind].name});
  if (controller) fields.push_back({names.bot, controller == Controller::bot});
}

double degrees_of(Angle angle) { return angle.tenths / 10.0; }

bool has_position(OutcomeType type) {
  using enum OutcomeType;
  return type != join && type != leave && type != end && type != wave && type != announce &&
         type != tell;
}

}  // namespace

Fields fields_of(const StoryEvent& event, const Pack& pack) {
  using enum OutcomeType;
  Fields fields = fields_for(event.tick, info_of(event.type).name);
  const auto add = [&](const char* name, FieldValue value) {
    fields.push_back({name, std::move(value)});
  };
  add_party(fields, of_actor, event.actor, event.actor_controller, pack);
  add_party(fields, of_target, event.target, event.target_controller, pack);
  if (event.skill != SkillId::none) add("skill", name_of(event.skill, pack));
  if (event.hazard != Hazard::none) add("hazard", std::string{name_of(event.hazard)});
  if (event.team != Team::none) add("team", std::int64_t{number_of(event.team)});
  if (event.type == hit) add("damage", std::int64_t{event.amount});
  if (event.type == drop || event.type == collect || event.type == carry)
    add("item", name_of(event.target, pack));
  if (event.type == use) add("aim", degrees_of(event.aim));
  if (event.type == wave) add("wave", std::int64_t{event.amount});
  if (event.type == end) {
    add("verdict", std::string{name_of(event.verdict)});
    if (const auto winner = winner_of(event, pack); !winner.empty()) add("winner", winner);
  }
  if (const Zone* zone = pack[event.map].zone(event.zone)) {
    add("zone", pack[zone->zone_class].name);
    if (!zone->name.empty()) add("zone_name", zone->name);
    if (zone->team != Team::none) add("zone_team", std::int64_t{number_of(zone->team)});
  }
  if (index_of(event.banner) < pack.banners.size()) {
    add("banner", pack[event.banner].name);
    add("text", banner_of(event, pack));
    add("amount", std::int64_t{event.amount});
  }
  if (event.type == run) add("time", std::int64_t{event.amount});
  if (has_position(event.type)) {
    add("x", rounded(event.at.x));
    add("y", rounded(event.at.y));
  }
  return fields;
}

Fields fields_of(const Entity& entity, const World& world, const Pack& pack) {
  const std::string& kind = pack[entity.kind].name;
  const std::string_view name = name_of(world, entity.id);
  const Cell cell = pack[world.match.map].terrain.cell_at(entity.position);
  Fields fields{{"tick", std::int64_t{world.tick.number}},
                {"name", name.empty() ? kind : std::string{name}},
                {"id", std::int64_t{number_of(entity.id)}},
                {"kind", kind},
                {"hp", std::int64_t{entity.hp}},
                {"at", Pair{rounded(entity.position.x), rounded(entity.position.y)}},
                {"cell", Pair{1.0 * cell.column, 1.0 * cell.row}}};
  const Player* player = find_player(world, entity.player);
  if (player && player->character == entity.id) {
    fields.push_back({"score", std::int64_t{player->score}});
  }
  if (entity.team != Team::none) fields.push_back({"team", std::int64_t{number_of(entity.team)}});
  return fields;
}

Fields fields_of(Team team, const World& world) {
  return {{"tick", std::int64_t{world.tick.number}},
          {"team", std::int64_t{number_of(team)}},
          {"score", std::int64_t{world.match.team_scores.at(index_of(team) - 1)}}};
}

Fields fields_of(const Event& input, Tick tick, const Roster::Member& actor, const Pack& pack) {
  Fields fields = fields_for(tick, input_type_of(input));
  add_party(fields, of_actor, actor.party, actor.controller, pack);
  if (const auto* move = std::get_if<Move>(&input.action)) {
    fields.push_back({"move", Pair{1.0 * move->direction.x, 1.0 * move->direction.y}});
    fields.push_back({"jump", move->jump});
    if (move->hook) fields.push_back({"hook", true});
  } else if (const auto* attack = std::get_if<Attack>(&input.action)) {
    fields.push_back({"skill", name_of(attack->skill, pack)});
    if (attack->aim) fields.push_back({"aim", degrees_of(*attack->aim)});
    fields.push_back({"rewind", std::int64_t{attack->rewind.count()}});
  }
  return fields;
}

Fields fields_of(const logfile::ChatRow& line, const logfile::Entry& entry) {
  Fields fields = fields_for(entry.tick, "chat");
  fields.push_back({"text", entry.texts[line.text]});
  if (line.name != TextId::empty) fields.push_back({"actor", entry.texts[line.name]});
  return fields;
}

std::string_view input_type_of(const Event& event) {
  if (std::holds_alternative<Move>(event.action)) return "move";
  if (std::holds_alternative<Attack>(event.action)) return "attack";
  return std::holds_alternative<Pick>(event.action) ? "pick" : "";
}

std::vector<std::string> outcome_types() {
  std::vector<std::string> types(outcome_type_count);
  for (std::uint32_t type = 0; type < outcome_type_count; ++type) {
    types[type] = info_of(OutcomeType{type}).name;
  }
  std::erase(types, info_of(OutcomeType::pick).name);
  return types;
}

const FieldValue* find_field(const Fields& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? nullptr : &found->value;
}

double rounded(double number) { return std::round(number * 100) / 100; }

}  // namespace fracas::replay
