#include <algorithm>
#include <iterator>
#include <optional>

#include "server/ops/config/config.hpp"
#include "shared/platform/folders.hpp"
#include "shared/toml/reader.hpp"

namespace fracas {
namespace {

constexpr std::string_view room_key = "room";

SettingList top_settings(Config& config) {
  SettingList settings = server_settings(config);
  std::ranges::move(limit_settings(config.limits), std::back_inserter(settings));
  return settings;
}

void read_values(const TomlReader& table, const SettingList& settings) {
  read_settings(table, settings, table.place().file.parent_path());
}

// `misplaced` are the keys of the other kind of table, and `their_place` says where those go.
void check_keys(const TomlReader& table, Words known, const Words& misplaced,
                std::string_view their_place) {
  for (const std::string& key : misplaced) {
    if (!table.has(key) || std::ranges::count(known, key) > 0) continue;
    table.report(key, fmt::format("{} belongs {}", key, their_place));
    known.push_back(key);
  }
  table.allow_only(known);
}

void read_config(const TomlReader& top, Config& config) {
  RoomConfig model;
  const Words room_keys = keys_of(room_settings(model));
  Words top_keys = keys_of(top_settings(config));
  top_keys.emplace_back(room_key);
  check_keys(top, top_keys, room_keys, "in a [[room]] table");
  read_values(top, top_settings(config));

  const std::vector<TomlReader> rooms = top.tables(room_key);
  if (rooms.size() > most_rooms || top.is_empty_list(room_key)) {
    top.report(room_key,
               fmt::format("rooms must be 1 to {} tables, each headed [[room]]", most_rooms));
    return;
  }
  for (const TomlReader& table : rooms) {
    RoomConfig& room = config.rooms.emplace_back();
    room.match.place = table.place();
    check_keys(table, room_keys, top_keys, "above the first [[room]]");
    read_values(table, room_settings(room));
  }
}

// In the order of their lines.
Faults faults_in(const std::filesystem::path& file,
                 const std::function<void(const TomlReader&)>& read) {
  if (file.empty()) return {};
  const auto table = read_toml(file);
  if (!table) return {table.error()};
  FaultList faults;
  read({*table, faults});
  return faults.in_order();
}

void apply_layers(const SettingList& settings, const ConfigSources& sources, Faults& faults) {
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

Result<> apply_overrides(const SettingList& settings, const Overrides& overrides,
                         const std::filesystem::path& folder) {
  for (const Setting& setting : settings) {
    const auto words = overrides.find(setting.key);
    if (words == overrides.end() || setting.exposure == Exposure::file_only) continue;
    if (auto set = set_from_words(setting, words->second, folder); !set) return set;
  }
  return {};
}

tl::expected<Config, Faults> load_config(const ConfigSources& sources) {
  Config config{.data = absolute(default_server_data())};
  if (sources.local) config = {.bind = "127.0.0.1", .port = 0, .data = absolute(data_folder())};

  Faults faults = faults_in(sources.file, [&](const TomlReader& top) { read_config(top, config); });
  if (config.rooms.empty()) config.rooms.emplace_back();

  apply_layers(top_settings(config), sources, faults);
  for (RoomConfig& room : config.rooms) {
    apply_layers(room_settings(room), sources, faults);
    room.settings.local = sources.local;
  }
  if (faults.empty() && config.reach.listed && !config.reach.hub)
    faults.push_back({{sources.file}, "listed needs a hub to be listed on: set hub"});
  if (!faults.empty()) return tl::unexpected(std::move(faults));
  if (config.key_file.empty()) config.key_file = config.data / own_key_name;
  return config;
}

Result<std::filesystem::path> configured_data(const ConfigSources& sources) {
  Config config;
  const SettingList data{path_setting("data", config.data, "")};
  Faults faults;
  apply_layers(data, sources, faults);
  if (config.data.empty() && faults.empty()) {
    faults = faults_in(sources.file, [&](const TomlReader& top) { read_values(top, data); });
  }
  if (!faults.empty()) return fail({describe(faults.front())});
  return config.data;
}

std::vector<std::string> unknown_variables(const ConfigSources& sources) {
  Config config;
  RoomConfig room;
  Words known{"FRACAS_CONFIG"};
  for (const SettingList& settings : {top_settings(config), room_settings(room)}) {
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
