#include "client/connection/adverts.hpp"

#include <algorithm>
#include <sstream>

#include "proto/parse.hpp"
#include "proto/reach.pb.h"
#include "shared/base/text.hpp"
#include "shared/reach/fields.hpp"

namespace fracas {
namespace {

constexpr std::size_t longest_refusal_shown = 200;

std::optional<FoundServer> server_in(const proto::Advert& advert) {
  const auto key = array_of<Digest>(advert.key());
  if (!key) return std::nullopt;
  FoundServer server{{.server = {*key, advert.instance()}}, read_listing(advert.listing())};
  if (const auto address = read_address(advert.address()))
    server.invite.addresses = {server_address_of(*address)};
  return server;
}

bool holds_each_word(const std::string& text, const std::string& search) {
  if (search.empty()) return true;
  const std::string plain = normalised(text, NormalForm::folded);
  std::istringstream words{search};
  for (std::string word; words >> word;) {
    if (plain.find(word) == std::string::npos) return false;
  }
  return true;
}

}  // namespace

std::optional<FoundServer> read_local_advert(std::string_view datagram, const IpAddress& from) {
  proto::Advert advert;
  if (!parse(datagram, advert)) return std::nullopt;
  auto server = server_in(advert);
  const auto port = static_cast<std::uint16_t>(advert.address().port());
  if (!server || port == 0) return std::nullopt;
  if (server->invite.addresses.empty())
    server->invite.addresses = {server_address_of({from, port})};
  server->is_local = true;
  return server;
}

Result<std::vector<FoundServer>> read_hub_list(std::string_view message, const ServerAddress& hub) {
  proto::FromHub answer;
  if (!parse(message, answer) || (!answer.has_list() && !answer.has_refusal()))
    return fail("its answer makes no sense");
  if (answer.has_refusal())
    return fail({printable(answer.refusal().substr(0, longest_refusal_shown))});
  std::vector<FoundServer> servers;
  for (const proto::Advert& advert : answer.list().servers()) {
    if (servers.size() == most_servers_from_a_hub) break;
    if (auto server = server_in(advert)) servers.emplace_back(std::move(*server)).invite.hub = hub;
  }
  return servers;
}

Invite FoundRoom::invite() const {
  Invite invite = server->invite;
  invite.room = room->name;
  return invite;
}

bool FoundRoom::has_free_place() const {
  return server->info.speaks_our_protocol && room->people < room->max_players &&
         !room->has_password && !room->members_only;
}

std::vector<FoundRoom> rooms_matching(std::span<const FoundServer> servers, std::string_view search,
                                      const CourseWords& course) {
  const std::string words = normalised(search, NormalForm::folded);
  std::vector<FoundRoom> rooms;
  for (const FoundServer& server : servers) {
    for (const ListedRoom& room : server.info.rooms) {
      if (holds_each_word(fmt::format("{} {} {} {} {}", server.info.name, room.name, room.pack,
                                      room.map, course ? course(room) : ""),
                          words))
        rooms.push_back({&server, &room});
    }
  }
  std::ranges::stable_sort(rooms, std::greater{}, [](const FoundRoom& found) {
    return std::pair{found.server->is_local, found.room->people};
  });
  return rooms;
}

std::optional<FoundRoom> best_room(std::span<const FoundRoom> rooms) {
  std::optional<FoundRoom> best;
  for (const FoundRoom& found : rooms) {
    if (found.has_free_place() && (!best || found.room->people > best->room->people)) best = found;
  }
  return best;
}

}  // namespace fracas
