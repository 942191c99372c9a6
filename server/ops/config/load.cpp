#include <algorithm>
#include <iterator>
#include <optional>

#include "server/ops/config/config.hpp"
#include "shared/base/folders.hpp"
#include "shared/toml/toml.hpp"

namespace fracas {
namespace {

constexpr std::string_view room_key = "room";
// A file with more is some other file, and each costs a search for the nearest known key.
constexpr std::size_t most_unknown_keys = 100;

Settings top_settings(Config& config) {
  Settings settings = server_settings(config);
  std::ranges::move(limit_settings(config.limits), std::back_inserter(settings));
  return settings;
}

Words keys_of(const Settings& settings) {
  Words keys;
  std::ranges::transform(settings, std::back_inserter(keys), &Setting::key);
  return keys;
}

std::optional<SettingValue> words_in(const toml::node& node) {
  if (const auto word = node.value_exact<std::string>()) return Words{*word};
  if (!node.is_array()) return std::nullopt;
  Words words;
  for (const toml::node& element : *node.as_array()) {
    if (!element.is_string()) return std::nullopt;
    words.push_back(element.as_string()->get());
  }
  return words;
}

std::optional<SettingValue> value_in(const toml::node& node, const SettingValue& model) {
  return std::visit(
      [&]<typename Type>(const Type& /*model*/) -> std::optional<SettingValue> {
        if constexpr (std::is_same_v<Type, Words>) {
          return words_in(node);
        } else {
          return node.value_exact<Type>();
        }
      },
      model);
}

std::string as_written(const toml::node& node) {
  if (const auto text = node.value_exact<std::string>())
    return fmt::format(R"(the text "{}")", *text);
  if (const auto number = node.value_exact<std::int64_t>()) return std::to_string(*number);
  return std::string{type_in_words(node)};
}

void read_values(const toml::table& table, const Settings& settings, Faults& faults) {
  for (const Setting& setting : settings) {
    const toml::node* node = table.get(setting.key);
    if (!node) continue;
    const Place place = place_of(node->source());
    const auto value = value_in(*node, setting.get());
    if (!value || !setting.set(*value, place.file.parent_path())) {
      faults.push_back({place, complaint(setting, as_written(*node))});
    }
  }
}

// The keys of one kind of table, and those of the other kind with a word on where they go.
struct TableKeys {
  Words known;
  Words misplaced;
  std::string_view their_place;
};

void read_table(const toml::table& table, const Settings& settings, const TableKeys& keys,
                Faults& faults) {
  for (const auto& [key, node] : table) {
    if (faults.size() >= most_unknown_keys) break;
    if (std::ranges::count(keys.known, key.str()) > 0) continue;
    faults.push_back(
        {place_of(key.source()), std::ranges::count(keys.misplaced, key.str()) > 0
                                     ? fmt::format("{} belongs {}", key.str(), keys.their_place)
                                     : unknown_word("key", key.str(), keys.known)});
  }
  read_values(table, settings, faults);
}

void read_config_file(const std::filesystem::path& file, Config& config, Faults& faults) {
  const auto table = read_toml(file);
  if (!table) {
    faults.push_back(table.error());
    return;
  }

  RoomConfig model;
  const Words room_keys = keys_of(room_settings(model));
  Words top_keys = keys_of(top_settings(config));
  top_keys.emplace_back(room_key);
  read_table(*table, top_settings(config), {top_keys, room_keys, "in a [[room]] table"}, faults);

  const toml::node* rooms = table->get(room_key);
  if (!rooms) return;
  if (!rooms->is_array_of_tables() || rooms->as_array()->size() > most_rooms) {
    faults.push_back(
        {place_of(rooms->source()),
         fmt::format("rooms must be 1 to {} tables, each headed [[room]]", most_rooms)});
    return;
  }
  for (const toml::node& node : *rooms->as_array()) {
    RoomConfig& room = config.rooms.emplace_back();
    room.place = place_of(node.source());
    read_table(*node.as_table(), room_settings(room),
               {room_keys, top_keys, "above the first [[room]]"}, faults);
  }
}

void apply_layers(const Settings& settings, const ConfigSources& sources, Faults& faults) {
  const auto note = [&](std::string_view source, const Result<>& set) {
    if (set) return;
    const Fault fault{{}, fmt::format("{}: {}", source, set.error().message)};
    if (std::ranges::count(faults, fault) == 0) faults.push_back(fault);
  };
  for (const Setting& setting : settings) {
    const auto variable = sources.variables.find(setting.variable());
    if (variable == sources.variables.end() || setting.exposure == Exposure::file_only) continue;
    note(variable->first, set_from_words(setting, {variable->second}));
  }
  note("flag", apply_overrides(settings, sources.flags));
}

}  // namespace

Result<> apply_overrides(const Settings& settings, const Overrides& overrides) {
  for (const Setting& setting : settings) {
    const auto words = overrides.find(setting.key);
    if (words == overrides.end() || setting.exposure == Exposure::file_only) continue;
    if (auto set = set_from_words(setting, words->second); !set) return set;
  }
  return {};
}

tl::expected<Config, Faults> load_config(const ConfigSources& sources) {
  Config config{.data = absolute(default_server_data())};
  if (sources.local) config = {.bind = "127.0.0.1", .port = 0, .data = absolute(data_folder())};

  Faults faults;
  if (!sources.file.empty()) read_config_file(sources.file, config, faults);
  std::ranges::stable_sort(faults, {}, [](const Fault& fault) { return fault.place.line; });
  if (config.rooms.empty()) config.rooms.emplace_back();

  apply_layers(top_settings(config), sources, faults);
  for (RoomConfig& room : config.rooms) {
    apply_layers(room_settings(room), sources, faults);
    room.settings.local = sources.local;
  }
  if (!faults.empty()) return tl::unexpected(std::move(faults));
  if (config.key_file.empty()) config.key_file = config.data / own_key_name;
  return config;
}

Result<std::filesystem::path> configured_data(const ConfigSources& sources) {
  Config config;
  const Settings data{path_setting("data", config.data, "")};
  Faults faults;
  apply_layers(data, sources, faults);
  if (config.data.empty() && !sources.file.empty()) {
    const auto table = read_toml(sources.file);
    if (!table) return fail({describe(table.error())});
    read_values(*table, data, faults);
  }
  if (!faults.empty()) return fail({describe(faults.front())});
  return config.data;
}

std::vector<std::string> unknown_variables(const ConfigSources& sources) {
  Config config;
  RoomConfig room;
  Words known{"FRACAS_CONFIG"};
  for (const Settings& settings : {top_settings(config), room_settings(room)}) {
    std::ranges::transform(settings, std::back_inserter(known), &Setting::variable);
  }
  std::vector<std::string> unknown;
  for (const auto& [name, value] : sources.variables) {
    if (std::ranges::count(known, name) == 0)
      unknown.push_back(unknown_word("variable", name, known));
  }
  return unknown;
}

}  // namespace fracas
