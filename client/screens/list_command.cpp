#include "client/screens/list_command.hpp"

#include <thread>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "client/connection/browser.hpp"
#include "client/screens/menu/room_words.hpp"
#include "client/screens/store/settings.hpp"
#include "client/screens/store/stored.hpp"
#include "shared/platform/folders.hpp"

namespace fracas::screens {
namespace {

nlohmann::ordered_json json_of(const FoundServer& server) {
  auto rooms = nlohmann::ordered_json::array();
  for (const ListedRoom& room : server.info.rooms) {
    rooms.push_back({{"name", room.name},
                     {"pack", room.pack},
                     {"map", room.map},
                     {"people", room.people},
                     {"bots", room.bots},
                     {"spectators", room.spectators},
                     {"max_players", room.max_players},
                     {"password", room.has_password},
                     {"members_only", room.members_only},
                     {"link", to_string(FoundRoom{&server, &room}.invite())}});
  }
  return {{"name", server.info.name},
          {"link", to_string(server.invite)},
          {"local", server.is_local},
          {"release", server.info.release},
          {"rooms", rooms}};
}

void print_servers(const std::vector<FoundServer>& servers) {
  if (servers.empty()) fmt::print("No server was found.\n");
  for (const FoundServer& server : servers) {
    fmt::print("{}{}\n  {}\n", server.info.name, server.is_local ? " (on this network)" : "",
               to_string(server.invite));
    for (const ListedRoom& room : server.info.rooms)
      fmt::print("  {}: {}, {}\n", room.name, course_of(room), attendance_of(room));
  }
}

}  // namespace

Result<> list_servers(std::vector<ServerAddress> hubs, bool as_json) {
  if (hubs.empty()) {
    const Stored<Settings> settings{config_folder() / "settings.toml"};
    if (settings.trouble()) return fail(*settings.trouble());
    hubs = settings->hubs;
  }
  Network network{{}};
  Browser browser{network, hubs};
  for (; !browser.is_done(); std::this_thread::sleep_for(std::chrono::milliseconds{5}))
    browser.update(std::chrono::steady_clock::now());
  if (as_json) {
    auto servers = nlohmann::ordered_json::array();
    std::ranges::transform(browser.servers(), std::back_inserter(servers), json_of);
    fmt::print("{}\n", nlohmann::ordered_json{{"servers", servers}}.dump());
  } else {
    print_servers(browser.servers());
  }
  if (browser.troubles().empty()) return {};
  return fail("{}", fmt::join(browser.troubles(), " "));
}

}  // namespace fracas::screens
