#include "server/ops/admin/room_commands.hpp"

#include <algorithm>
#include <map>

#include <fmt/ranges.h>

#include "proto/admin.pb.h"
#include "shared/base/text.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

void announce(Room& room, const Caller& caller, std::string_view deed) {
  const std::string& name = caller.person.name;
  room.say(fmt::format("{} {}.", name.empty() ? "The operator" : name, deed));
}

}  // namespace

Words open_room_names(Server& server) {
  Words names;
  for (const RoomStatus& status : server.host().statuses()) names.push_back(status.name);
  return names;
}

Result<std::string> room_meant(Server& server, const AdminRequest& request) {
  if (!request.room().empty()) return request.room();
  const Words names = open_room_names(server);
  if (names.size() != 1) return fail("{} rooms are open; give --room", names.size());
  return names.front();
}

RoomChanges changes_in(const AdminRequest& request) {
  RoomChanges changes{.folder = std::filesystem::path{"/"} / request.folder()};
  for (const auto& setting : request.settings())
    changes.settings[setting.key()].assign(setting.words().begin(), setting.words().end());
  return changes;
}

Deed say(const Order& order) {
  const AdminRequest& request = order.request;
  // The rooms would cut a longer one short.
  const auto characters = std::ranges::count_if(request.subject(), begins_character);
  if (characters == 0 || std::cmp_greater(characters, max_chat_characters)) {
    return fail("the text must have 1 to {} characters", max_chat_characters);
  }
  order.server.host().with_each_room([&](Room& room) {
    if (request.room().empty() || room.status().name == request.room()) room.say(request.subject());
  });
  return "said: " + request.subject();
}

Deed open_room(const Order& order) {
  auto [settings, folder] = changes_in(order.request);
  std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
  const RoomOrder wanted{order.request.subject(), settings, folder};
  return order.server.open_room(wanted, Opener::admin).map([&](const RoomPlan& plan) {
    const RoomSettings& room = plan.settings;
    const std::string_view whose =
        wanted.settings.contains("password") ? "its own password" : "that room's password";
    return fmt::format("opened {} as a copy of {}: pack {}, {} places, {} bots, {}", wanted.name,
                       plan.model, room.playlist.front().pack->name, room.max_players, room.bots,
                       room.password.empty() ? "no password" : whose);
  });
}

Deed close_room(const Order& order) {
  const std::string& room = order.request.room();
  return order.server.rooms().close(room).map([&] { return "closed " + room; });
}

Deed change_map(const Order& order) {
  const std::string& map = order.request.subject();
  return room_meant(order.server, order.request).and_then([&](const std::string& name) {
    Result<> changed;
    order.server.host().with_room(
        name, [&](Room& room) { changed = room.change_map(map, !order.request.later()); });
    return changed.map([&] { return fmt::format("changed {} to {}", name, map); });
  });
}

Deed change_settings(const Order& order) {
  auto name = room_meant(order.server, order.request);
  if (!name) return name;
  const RoomChanges changes = changes_in(order.request);
  if (changes.settings.empty()) return fail("give a setting to change, such as --score-limit 30");
  RoomConfig model;
  const Words known = keys_of(changeable_settings(model));
  Words listed;
  for (const auto& [key, words] : changes.settings) {
    if (std::ranges::count(known, key) == 0) return fail({unknown_word("setting", key, known)});
    listed.push_back(words.empty() ? key + " as configured"
                                   : fmt::format("{} {}", key, fmt::join(words, " ")));
  }
  if (auto changed = order.server.change_room(*name, changes); !changed)
    return fail(changed.error());
  order.server.host().with_room(*name, [&](Room& room) {
    const bool waits = room.status().phase == Phase::playing && !order.request.now();
    announce(room, order.caller,
             waits ? "changed the settings for the next match" : "changed the settings");
    if (order.request.now()) room.restart();
  });
  return fmt::format("set {} in {}", fmt::join(listed, ", "), *name);
}

Deed steer_room(const Order& order) {
  struct Steering {
    void (*act)(Room&);
    std::string_view deed;
  };
  static const std::map<AdminRequest::Command, Steering> steerings{
      {AdminRequest::START, {[](Room& room) { room.start_now(); }, "started the match"}},
      {AdminRequest::PAUSE, {[](Room& room) { room.pause(true); }, "paused the match"}},
      {AdminRequest::RESUME, {[](Room& room) { room.pause(false); }, "resumed the match"}},
      {AdminRequest::RESTART, {[](Room& room) { room.restart(); }, "restarted the match"}},
      {AdminRequest::SKIP, {[](Room& room) { room.skip(); }, "skipped to the next match"}},
      {AdminRequest::RESET_TALLY, {[](Room& room) { room.reset_tally(); }, "reset the tally"}}};
  const AdminRequest::Command command = order.request.command();
  const Steering& steering = steerings.at(command);
  return room_meant(order.server, order.request).and_then([&](const std::string& name) {
    Deed deed = fmt::format("{} in {}", steering.deed, name);
    order.server.host().with_room(name, [&](Room& room) {
      if (command == AdminRequest::START && room.status().phase == Phase::playing) {
        deed = fail("a match is being played in {}", name);
        return;
      }
      steering.act(room);
      announce(room, order.caller, steering.deed);
    });
    return deed;
  });
}

}  // namespace fracas
