#include "server/ops/admin/people.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "proto/admin.pb.h"
#include "shared/base/text.hpp"

namespace fracas {
namespace {

std::string with_reason(const std::string& deed, const AdminRequest& request) {
  return request.reason().empty() ? deed : fmt::format("{}: {}", deed, request.reason());
}

// The entry that the request names, and then the same user's others.
Result<std::vector<Person>> user_named(std::span<const Person> people,
                                       const AdminRequest& request) {
  if (request.player() == 0) return find_user(people, request.subject());
  const auto named = std::ranges::find_if(people, [&](const Person& person) {
    return person.room == request.room() && person.occupant.player == PlayerId{request.player()};
  });
  if (named == people.end()) return fail("that player has left");
  return std::vector{*named};
}

Result<std::vector<Person>> user_named(const Order& order) {
  return user_named(people_in(order.server, order.request.room(), /*recent=*/true), order.request);
}

// Those in a game are told what its moderator has done.
void tell_room(const Order& order, std::string_view deed, const std::string& name) {
  if (order.caller.way != Caller::Way::game) return;
  order.server.host().with_room(order.caller.room, [&](Room& room) {
    room.say(fmt::format("{} {} {}.", order.caller.person.name, deed, name));
  });
}

Result<Ban> ban_target(const Order& order) {
  const AdminRequest& request = order.request;
  const std::string& subject = request.subject();
  const std::vector<Person> people = people_in(order.server, request.room(), /*recent=*/true);
  if (const auto range = parse_address_range(subject); range && request.player() == 0) {
    const auto namesake = std::ranges::find(
        people, subject, [](const Person& person) { return person.occupant.name; });
    if (namesake == people.end()) return Ban{.addresses = range};
    // Else a player who calls himself 0.0.0.0/0 would have everybody banned.
    return fail(
        R"("{}" is both an address and a player's name; ban that player as {}, or write the address in another way, such as with /32)",
        subject, to_hex(namesake->occupant.identity).substr(0, short_identity_length));
  }
  const auto user = user_named(people, request);
  if (const auto identity = digest_from_hex(subject); !user && identity)
    return Ban{.identity = to_hex(*identity)};
  if (!user) return fail(user.error());

  const Occupant& named = user->front().occupant;
  Ban ban{.name = named.name, .identity = to_hex(named.identity)};
  const IpAddress address = named.address.ip;
  if (request.with_address() && address.is_wildcard())
    return fail(R"(the address of "{}" is not known)", ban.name);
  const auto is_neighbour = [&](const Person& other) {
    return !other.left && other.occupant.identity != named.identity &&
           subscriber_of(other.occupant.address.ip) == subscriber_of(address);
  };
  const bool is_own = !address.is_wildcard() && std::ranges::none_of(people, is_neighbour);
  if (request.with_address() || (request.with_own_address() && is_own)) {
    ban.addresses =
        parse_address_range(to_string(IpAddress{address.bytes}) + (address.is_v4() ? "" : "/64"));
  }
  return ban;
}

std::string whom(const Ban& ban, const Order& order) {
  std::string words = ban.name.empty() ? ban.identity : fmt::format(R"("{}")", ban.name);
  if (ban.addresses)
    words += (words.empty() ? "" : " and ") +
             (order.shows_addresses() ? to_string(*ban.addresses) : "an address");
  return ban.room.empty() ? words : fmt::format("{} from {}", words, ban.room);
}

std::string whom(const Digest& identity, const Grant& grant) {
  return grant.name.empty() ? to_hex(identity)
                            : fmt::format(R"("{}" ({}))", grant.name, to_hex(identity));
}

void set_role(Server& server, const Digest& identity, const Grant& grant) {
  server.roles().set(identity, grant);
  server.host().with_each_room([](Room& room) { room.review_roles(); });
  server.enforce_bans();
}

}  // namespace

std::vector<Person> people_in(Server& server, const std::string& room, bool recent) {
  std::vector<Person> people;
  std::set<std::tuple<std::string, Digest, std::string>> present;
  server.host().with_each_room([&](Room& each) {
    const std::string name = each.status().name;
    if (!room.empty() && name != room) return;
    for (Occupant& occupant : each.occupants()) {
      present.emplace(name, occupant.identity, occupant.name);
      people.push_back({name, std::move(occupant)});
    }
  });
  if (!recent) return people;
  for (const auto& [where, who, seen] : server.visits().all()) {
    if ((!room.empty() && where != room) || present.contains({where, who.identity, who.name}))
      continue;
    people.push_back({where,
                      {.name = who.name,
                       .identity = who.identity,
                       .address = {who.address},
                       .muted = server.rooms().is_muted(where, who.identity)},
                      seen});
  }
  return people;
}

Result<Digest> identity_named(Server& server, const AdminRequest& request) {
  const auto user = user_named(people_in(server, request.room(), /*recent=*/true), request);
  if (user) return user->front().occupant.identity;
  if (const auto identity = digest_from_hex(request.subject())) return *identity;
  return fail(user.error());
}

Deed kick(const Order& order) {
  const auto& [server, caller, request] = order;
  const auto user = user_named(order);
  if (!user) return fail(user.error());
  // A name stands for one window, and an identity for all.
  const Person& named = user->front();
  const std::size_t windows = named.occupant.name == request.subject() ? 1 : user->size();
  const Refusal why{RefusalReason::kicked, printable(request.reason())};
  bool kicked = false;
  for (const Person& person : std::span{*user}.first(windows)) {
    server.host().with_room(
        person.room, [&](Room& room) { kicked |= room.dismiss(person.occupant.player, why); });
  }
  if (!kicked) return fail(R"("{}" has left)", named.occupant.name);
  tell_room(order, "kicked", named.occupant.name);
  return with_reason(fmt::format(R"(kicked "{}" in {})", named.occupant.name, named.room), request);
}

Deed mute(const Order& order) {
  const auto user = user_named(order);
  if (!user) return fail(user.error());
  const bool muted = order.request.command() == AdminRequest::MUTE;
  const Occupant& named = user->front().occupant;
  std::set<std::string> rooms;
  for (const Person& person : *user) rooms.insert(person.room);
  for (const std::string& room : rooms) order.server.rooms().mute(room, named.identity, muted);
  return fmt::format(R"({} "{}" in {})", muted ? "muted" : "unmuted", named.name,
                     fmt::join(rooms, ", "));
}

Deed ban(const Order& order) {
  const auto& [server, caller, request] = order;
  auto entry = ban_target(order);
  if (!entry) return fail(entry.error());
  entry->room = request.room();
  entry->reason = printable(request.reason());
  entry->since = wall_time_now();
  if (request.seconds() > 0) entry->until = entry->since + std::chrono::seconds{request.seconds()};
  server.bans().add(*entry);
  const int dismissed = server.enforce_bans();
  tell_room(order, "banned", entry->name);
  const std::string end = entry->until ? "until " + utc_text(*entry->until) : "for good";
  return with_reason(
      fmt::format("banned {} {}, and dismissed {}", whom(*entry, order), end, dismissed), request);
}

Deed unban(const Order& order) {
  const auto& [server, caller, request] = order;
  const std::string& subject = request.subject();
  const std::vector<Ban> bans = server.bans().in_force(wall_time_now());
  const auto has_id = [&](const Ban& entry) { return std::to_string(entry.id) == subject; };
  const bool by_id = std::ranges::any_of(bans, has_id);
  const auto range = parse_address_range(subject);

  Words lifted;
  for (const Ban& entry : bans) {
    const bool named =
        goes_by(entry.name, entry.identity, subject) || (range && entry.addresses == range);
    if ((by_id ? !has_id(entry) : !named) ||
        (!request.room().empty() && entry.room != request.room()))
      continue;
    server.bans().lift(entry.id);
    lifted.push_back(whom(entry, order));
  }
  if (lifted.empty()) {
    return fail(R"(no ban {}has the id, name, identity or address "{}")",
                request.room().empty() ? "" : "of that room ", subject);
  }
  server.enforce_bans();
  return fmt::format("unbanned {}", fmt::join(lifted, ", "));
}

Deed fix_team(const Order& order) {
  const auto user = user_named(order);
  if (!user) return fail(user.error());
  const Person& named = user->front();
  const Team team{
      static_cast<std::int32_t>(std::min<std::size_t>(order.request.team(), largest_count))};
  Result<> fixed = fail(R"("{}" was in {}, which has closed)", named.occupant.name, named.room);
  order.server.host().with_room(
      named.room, [&](Room& room) { fixed = room.fix_team(named.occupant.identity, team); });
  return fixed.map([&] {
    if (team == Team::none)
      return fmt::format(R"(let "{}" choose a team in {})", named.occupant.name, named.room);
    tell_room(order, "chose a team for", named.occupant.name);
    return fmt::format(R"(put "{}" on team {} in {})", named.occupant.name, number_of(team),
                       named.room);
  });
}

Deed grant(const Order& order) {
  const UserRole role = user_role_named(order.request.role());
  if (role == UserRole::none) return fail("the role must be member, moderator or admin");
  const Result<Digest> identity = identity_named(order.server, order.request);
  if (!identity) return fail(identity.error());
  const auto user = user_named(order);
  const Grant granted{
      user ? user->front().occupant.name : order.server.roles().all()[*identity].name, role};
  set_role(order.server, *identity, granted);
  return fmt::format("granted {} to {}", name_of(role), whom(*identity, granted));
}

Deed revoke(const Order& order) {
  const std::string& subject = order.request.subject();
  const Result<Digest> visitor = identity_named(order.server, order.request);
  std::map<Digest, Grant> named = order.server.roles().all();
  std::erase_if(named, [&](const auto& entry) {
    return entry.first != visitor && !goes_by(entry.second.name, to_hex(entry.first), subject);
  });
  if (named.empty()) return fail(R"(nobody with a role goes by "{}"; `roles` lists them)", subject);
  if (named.size() > 1)
    return fail(R"({} with a role go by "{}"; give the identity that `roles` shows)", named.size(),
                subject);
  const auto& [identity, old] = *named.begin();
  set_role(order.server, identity, {});
  return fmt::format("revoked {} from {}", name_of(old.role), whom(identity, old));
}

}  // namespace fracas
