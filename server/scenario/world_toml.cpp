#include "server/scenario/world_toml.hpp"

#include <cmath>
#include <map>

#include <fmt/ranges.h>

#include "server/scenario/words.hpp"
#include "shared/sim/keyframe.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/soundness.hpp"

namespace fracas {
namespace {

// Four decimals tell each 1/600 px from the next.
std::string length_text(Fixed length) {
  return toml_of(std::round(to_pixels(length) * 10'000) / 10'000);
}

// The same as `for_each_field`, without a player's skills and cooldowns, which go by the skills'
// names here, and without the map, which the scenario names.
template <typename Record>
void for_each_key(Record& record, auto&& visit) {
  for_each_field(record, [&](std::string_view name, auto& field) {
    if constexpr (std::is_same_v<Record, Player>) {
      if (name == "skills" || name.starts_with("ready_at.")) return;
    }
    if constexpr (!Is<std::remove_reference_t<decltype(field)>, MapId>) visit(name, field);
  });
}

// The list of the pack that a field of this type names an entry of.
const auto& list_for(KindId /*id*/, const Pack& pack) { return pack.kinds; }
const auto& list_for(SkillId /*id*/, const Pack& pack) { return pack.skills; }
const auto& list_for(FormationId /*id*/, const Pack& pack) { return pack.formations; }

template <typename Field>
concept NamedInPack = requires(Field field, const Pack& pack) { list_for(field, pack); };

template <typename Field>
std::string field_text(Field field, const Pack& pack) {
  if constexpr (NamedInPack<Field>) {
    return toml_of(pack[field].name);
  } else if constexpr (std::is_same_v<Field, Fixed>) {
    return length_text(field);
  } else if constexpr (std::is_same_v<Field, bool>) {
    return toml_of(field);
  } else {
    return toml_of(field_value(field));
  }
}

template <typename Field>
void read_field(const TomlReader& keys, std::string_view key, const Pack& pack, Field& field) {
  if constexpr (NamedInPack<Field>) {
    field = look_up<Field>(keys, key, "name", list_for(field, pack)).value_or(field);
  } else if constexpr (std::is_same_v<Field, Fixed>) {
    field = keys.read(key, length_in).value_or(field);
  } else if constexpr (std::is_same_v<Field, bool>) {
    field = keys.flag(key).value_or(field);
  } else {
    const auto exact = [](const toml::node& node) -> Result<Field> {
      Field read{};
      set_field(read, node.value_exact<std::int64_t>().value_or(0));
      if (node.value_exact<std::int64_t>() == field_value(read)) return read;
      return must_be(fmt::format("a whole number of {} bits", 8 * sizeof read), node);
    };
    field = keys.read(key, exact).value_or(field);
  }
}

void write_skills(const Player& player, const Pack& pack, std::vector<std::string>& keys) {
  std::vector<std::string> skills;
  for (std::size_t skill = 0; skill < pack.skills.size(); ++skill) {
    const std::string name = toml_of(pack.skills[skill].name);
    if (has_skill(player, static_cast<SkillId>(skill))) skills.push_back(name);
    if (player.ready_at[skill] == Tick{}) continue;
    keys.push_back(fmt::format("ready_at.{} = {}", name, player.ready_at[skill].number));
  }
  keys.push_back(fmt::format("skills = [{}]", fmt::join(skills, ", ")));
}

void read_skills(const TomlReader& keys, const Pack& pack, Player& player) {
  const std::vector<std::string> known = names_in(pack.skills);
  const auto names = keys.read("skills", texts_in, max_skills);
  for (const std::string& name : names.value_or(std::vector<std::string>{})) {
    if (const auto skill = find_named<SkillId>(pack.skills, name)) {
      player.skills |= skill_bit(*skill);
    } else if (!keys.has_reported_enough()) {
      keys.report("skills", unknown_word("skill", name, known));
    }
  }
  const auto cooldowns = keys.table("ready_at");
  if (!cooldowns) return;
  cooldowns->allow_only(known);
  for (std::size_t skill = 0; skill < known.size(); ++skill) {
    read_field(*cooldowns, known[skill], pack, player.ready_at[skill]);
  }
}

template <typename Record>
std::string write_record(Record record, const Pack& pack) {
  std::vector<std::int64_t> defaults;
  Record blank;
  for_each_key(blank, [&](auto /*name*/, auto field) { defaults.push_back(field_value(field)); });
  std::vector<std::string> keys;
  auto next_default = defaults.begin();
  for_each_key(record, [&](std::string_view name, auto field) {
    if (field_value(field) == *next_default++) return;
    keys.push_back(fmt::format("{} = {}", name, field_text(field, pack)));
  });
  if constexpr (std::is_same_v<Record, Player>) write_skills(record, pack, keys);
  return fmt::format("{}", fmt::join(keys, ", "));
}

// A name such as "position.x" is a key of an inner table.
template <typename Record>
void read_record(const TomlReader& keys, const Pack& pack, Record& record) {
  std::vector<std::string> known;
  std::map<std::string, std::vector<std::string>> known_within;
  for_each_key(record, [&](std::string_view name, auto& field) {
    const std::size_t dot = name.find('.');
    const std::string& key = known.emplace_back(name.substr(0, dot));
    if (dot == std::string_view::npos) {
      read_field(keys, key, pack, field);
    } else if (const auto inner = keys.table(key)) {
      read_field(*inner, known_within[key].emplace_back(name.substr(dot + 1)), pack, field);
    }
  });
  if constexpr (std::is_same_v<Record, Player>) {
    known.insert(known.end(), {"skills", "ready_at"});
    read_skills(keys, pack, record);
  }
  keys.allow_only(known);
  for (const auto& [key, inner] : known_within) keys.table(key)->allow_only(inner);
}

std::string write_trace(const Trace& trace) {
  std::vector<std::string> marks;
  for (const auto& [entity, at] : trace.marks()) {
    marks.push_back(
        fmt::format("[{}, {}, {}]", number_of(entity), length_text(at.x), length_text(at.y)));
  }
  return fmt::format("stride = {}, marks = [{}]", length_text(trace.stride()),
                     fmt::join(marks, ", "));
}

Result<std::vector<Trace::Mark>> marks_in(const toml::node& node) {
  const auto wrong = fail("must be a list, each entry of which is [id, x, y]");
  if (!node.is_array()) return wrong;
  std::vector<Trace::Mark> marks;
  for (const toml::node& entry : *node.as_array()) {
    const toml::array* mark = entry.as_array();
    if (!mark || mark->size() != 3) return wrong;
    const auto id = number_in<std::uint32_t>((*mark)[0], 1, number_of(last_entity));
    const auto x = length_in((*mark)[1]);
    const auto y = length_in((*mark)[2]);
    if (!id || !x || !y) return wrong;
    marks.push_back({EntityId{*id}, {*x, *y}});
  }
  return marks;
}

}  // namespace

std::string write_world(const World& world, const Pack& pack) {
  std::string text = fmt::format("\n[world]\ntick = {}\n", world.tick.number);
  if (!world.variable_names.empty()) {
    std::vector<std::string> names;
    names.reserve(world.variable_names.size());
    for (const std::string& name : world.variable_names) names.push_back(toml_of(name));
    text += fmt::format("variable_names = [{}]\n", fmt::join(names, ", "));
  }
  for_each_table(world, [&](const char* name, const auto& records) {
    std::vector<std::string> tables;
    tables.reserve(records.size());
    for (const auto& record : records) tables.push_back(write_record(record, pack));
    text += toml_list(name, tables);
  });
  std::vector<std::string> labels;
  labels.reserve(world.labels.size());
  for (const auto& [entity, name] : world.labels) {
    labels.push_back(fmt::format("entity = {}, name = {}", number_of(entity), toml_of(name)));
  }
  std::vector<std::string> traces(world.history.size());
  std::ranges::transform(world.history, traces.begin(), write_trace);
  return text + toml_list("labels", labels) + toml_list("history", traces);
}

std::optional<World> read_world(const TomlReader& keys, const Pack& pack, MapId map) {
  World world{.match = {.map = map}};
  std::vector<std::string> known{"tick", "labels", "history", "variable_names"};
  world.variable_names = keys.read("variable_names", texts_in, max_variable_names)
                             .value_or(std::vector<std::string>{});
  read_field(keys, "tick", pack, world.tick);
  for_each_table(world, [&](const char* name, auto&& records) {
    known.emplace_back(name);
    const std::vector<TomlReader> tables = keys.tables(name);
    if constexpr (requires { records.resize(1); }) records.resize(tables.size());
    if (tables.size() > records.size()) keys.report(name, fmt::format("one {} only", name));
    for (std::size_t row = 0; row < std::min(tables.size(), records.size()); ++row) {
      read_record(tables[row], pack, records[row]);
    }
  });
  keys.allow_only(known);
  for (const TomlReader& label : keys.tables("labels")) {
    label.allow_only({"entity", "name"});
    read_field(label, "entity", pack,
               world.labels.emplace_back(Label{.name = read_name(label, "name")}).entity);
  }
  for (const TomlReader& trace : keys.tables("history")) {
    trace.allow_only({"stride", "marks"});
    world.history.emplace_back(trace.read("marks", marks_in).value_or(std::vector<Trace::Mark>{}),
                               trace.read("stride", length_in).value_or(Fixed{}));
  }
  if (const auto sound = check_soundness(world, pack); !sound) {
    keys.report({}, sound.error().message);
    return std::nullopt;
  }
  return world;
}

}  // namespace fracas
