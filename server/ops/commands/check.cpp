#include "server/ops/commands/check.hpp"

#include <cstdio>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "server/ops/config/plan.hpp"
#include "shared/base/text.hpp"

namespace fracas {
namespace {

using OrderedJson = nlohmann::ordered_json;

void add_settings(const SettingList& settings, OrderedJson& object) {
  for (const Setting& setting : settings) {
    if (setting.is_given && !setting.is_given()) continue;
    if (setting.exposure == Exposure::secret) {
      object["has_" + setting.key] = setting.get() != SettingValue{std::string{}};
    } else {
      std::visit([&](const auto& value) { object[setting.key] = value; }, setting.get());
    }
  }
}

void print_json(const OrderedJson& object) {
  fmt::print("{}\n", object.dump(2, ' ', false, OrderedJson::error_handler_t::replace));
}

void print_settings(Config& config, const RoomPlanner& planner) {
  OrderedJson object;
  add_settings(server_settings(config), object);
  add_settings(limit_settings(config.limits), object);
  for (auto plan = planner.configured().begin(); RoomConfig & room : config.rooms) {
    room.settings.name = (plan++)->settings.name;
    OrderedJson& printed = object["room"].emplace_back();
    add_settings(room_settings(room), printed);
    printed["playlist"] = OrderedJson::array();
    for (MatchConfig& entry : room.playlist)
      add_settings(match_settings(entry), printed["playlist"].emplace_back());
  }
  print_json(object);
}

int print_faults(const Faults& faults, bool as_json) {
  OrderedJson object;
  for (const Fault& fault : faults) {
    fmt::print(stderr, "{}\n", describe(fault));
    object["faults"].push_back(
        {{"file", fault.place.file.string()}, {"line", fault.place.line}, {"cause", fault.cause}});
  }
  if (as_json) print_json(object);
  return EXIT_FAILURE;
}

}  // namespace

int run_check(const ConfigSources& sources, bool as_json) {
  for (const std::string& hint : unknown_variables(sources))
    fmt::print(stderr, "{}\n", printable(hint));
  auto config = load_config(sources);
  if (!config) return print_faults(config.error(), as_json);
  const auto planner = RoomPlanner::make(*config);
  if (!planner) return print_faults(planner.error(), as_json);

  FaultList warnings;
  for (const RoomPlan& plan : planner->configured()) {
    for (const Fault& warning : plan.warnings.in_order()) warnings.add(warning);
  }
  for (const auto& [place, cause] : warnings.in_order())
    fmt::print(stderr, "{}\n", describe({place, "warning: " + cause}));
  if (as_json) {
    print_settings(*config, *planner);
    return EXIT_SUCCESS;
  }
  for (const RoomPlan& plan : planner->configured()) {
    std::set<Digest> described;
    for (const PlaylistEntry& entry : plan.settings.playlist) {
      if (described.insert(entry.pack->digest).second)
        fmt::print("room {}: {}\n", printable(plan.settings.name), describe(*entry.pack));
    }
  }
  fmt::print("no faults\n");
  return EXIT_SUCCESS;
}

}  // namespace fracas
