// What finds a server and leads to it: links, answers on the local network, and all that a hub
// hears and says. The hub and its client run for real, on loopback.
#include "client/connection/adverts.hpp"
#include "server/hub/hub.hpp"
#include "server/net/hub_client.hpp"
#include "server/service/open_port.hpp"
#include "shared/base/text.hpp"
#include "shared/reach/fields.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/fuzz/targets/workbench.hpp"
#include "tests/support/hub/bare_ends.hpp"

namespace fracas::fuzz {
namespace {

enum class ToAHub { message = 1, new_host, preamble, datagram, guest };

constexpr IpAddress own_machine = IpAddress::v4({127, 0, 0, 1});

const Key& hosts_key() {
  static const Key key = Key::throw_away();
  return key;
}

void check_found(const FoundServer& server) {
  demand(printable(server.info.name) == server.info.name, "a listed name is safe to print");
  for (const FoundRoom& found : rooms_matching({&server, 1}, "")) {
    const std::string words = found.room->name + found.room->pack + found.room->map;
    demand(printable(words) == words, "a listed room is safe to print");
    demand(parse_link(to_string(found.invite())).has_value(), "a listed room has a link");
  }
}

proto::Advert sample_advert() {
  proto::Advert advert;
  advert.set_key(bytes_of(sha256("key")));
  write_endpoint({"192.0.2.1", 7460}, *advert.mutable_address());
  advert.mutable_listing()->set_name("Ada's game");
  advert.mutable_listing()->add_rooms()->set_name("arena");
  return advert;
}

void let_bytes_arrive(Loop& loop) {
  for (int turn = 0; turn < 2; ++turn) loop.poll(std::chrono::milliseconds{20});
}

}  // namespace

// Mutation never hits a checksum, so the input is tried as a payload too.
Fate feed_link(std::string_view input) {
  std::ignore = parse_destination(input);
  const auto invite = parse_link(link_around(std::string{input}));
  if (!invite) return Fate::refused;
  demand(parse_link(to_string(*invite)) == *invite, "a link can be passed on");
  for (const ServerAddress& address : invite->addresses)
    demand(parse_server_address(to_string(address)) == address, "a link's address could be typed");
  return Fate::accepted;
}

Seeds link_seeds() {
  const Invite invite{{sha256("key"), 1},
                      "den",
                      Ticket{1},
                      {{"192.0.2.1", 1}, {"::1", 2}, {"example.org", 3}},
                      ServerAddress{"hub"}};
  return {payload_of_link(to_string(invite)).value()};
}

Fate feed_discovery(std::string_view input) {
  const auto server = read_local_advert(input, own_machine);
  if (server) check_found(*server);
  return server ? Fate::accepted : Fate::refused;
}

Seeds discovery_seeds() { return {sample_advert().SerializeAsString()}; }

Fate feed_hub(std::string_view input) {
  Loop loop;
  TcpListener listener{loop};
  HubCounters counters;
  const Hub hub{loop,
                listener,
                open_port(listener, own_machine, 0).value(),
                hosts_key(),
                {.hosts = 3, .guests = 3},
                counters};
  const Address address = listener.local();
  const UdpSocket datagrams = loopback_udp_socket();
  std::list<BareHost> hosts;
  std::list<BareGuest> guests;
  std::list<TcpSocket> callers;
  for (const auto& [act, number, bytes] : read_script<ToAHub>(input)) {
    if (act == ToAHub::new_host && hosts.size() < 5) {
      hosts.emplace_back(loop, address, hosts_key(), bytes);
    } else if (act == ToAHub::message && !hosts.empty() && hosts.back().stream) {
      hosts.back().stream->send(bytes);
      hosts.back().stream->flush();
    } else if (act == ToAHub::preamble) {
      TcpSocket& caller = callers.emplace_back(loop);
      caller.connect(address, [&caller, said = bytes](std::error_code) {
        std::ignore = caller.write_some(said);
      });
    } else if (act == ToAHub::datagram) {
      send_datagram(datagrams, address, bytes.substr(0, datagram_capacity));
    } else if (act == ToAHub::guest) {
      guests.emplace_back(loop, address,
                          ServerId{hosts_key().fingerprint(), static_cast<std::uint32_t>(number)});
    }
    let_bytes_arrive(loop);
    demand(counters.hosts <= 3 && counters.guests <= 3, "a hub keeps to its limits");
  }
  return counters.guests > 0 ? Fate::accepted : Fate::refused;
}

Seeds hub_seeds() {
  proto::ToHub listed;
  listed.ParseFromString(BareHost::registration(0));
  *listed.mutable_host()->mutable_listing() = sample_advert().listing();
  proto::ToHub list;
  list.set_version(hub_protocol_version);
  list.mutable_list();
  return {write_script<ToAHub>({{ToAHub::new_host, 0, BareHost::registration(0)},
                                {ToAHub::message, 0, listed.SerializeAsString()},
                                {ToAHub::guest},
                                {ToAHub::preamble, 0, preamble_of(Ticket{1})},
                                {ToAHub::datagram, 0, datagram_of({})},
                                {ToAHub::new_host, 0, list.SerializeAsString()}})};
}

// Each line is a message to a host, and to a game that wants the list.
Fate feed_hub_client(std::string_view input) {
  Loop loop;
  TcpListener listener{loop};
  demand(!listener.listen({own_machine, 0}), "there is a free port");
  std::shared_ptr<Stream> stream;
  bool has_heard = false;
  listener.accept_each([&](TcpSocket socket) {
    if (stream) return;
    stream = Stream::open(loop, std::move(socket), {TlsRole::server, hosts_key()},
                          max_message_to_hub_bytes,
                          {[](const PublicKey&) {},
                           [&](const std::string&) { has_heard = true; },
                           {},
                           [](const Error&) {}});
  });
  Router router{loopback_udp_socket()};
  HubStatus status;
  const HubClient client{
      loop,
      router,
      hosts_key(),
      {server_address_of(listener.local()), 0, workbench()},
      {[](TcpSocket, const Address&, ConnectionId) {}, [] { return true; },
       [] { return proto::ServerListing{}; }, [&](const HubStatus& told) { status = told; }}};
  run_until(loop, [&] { return has_heard; });
  bool has_listed = false;
  for (const auto& line : read_script<int>(input)) {
    stream->send(line.bytes);
    stream->flush();
    let_bytes_arrive(loop);
    demand(printable(status.trouble) == status.trouble, "a hub's words are safe to print");
    std::ignore = read_punch(line.bytes);
    const auto servers = read_hub_list(line.bytes, {"hub"}).value_or(std::vector<FoundServer>{});
    std::ranges::for_each(servers, check_found);
    has_listed |= !servers.empty();
  }
  return has_listed ? Fate::accepted : Fate::refused;
}

Seeds hub_client_seeds() {
  std::array<proto::FromHub, 4> messages;
  messages[0].mutable_registered()->set_ticket(bytes_of(Ticket{1}));
  *messages[0].mutable_registered()->mutable_address() = sample_advert().address();
  messages[1].mutable_call()->set_ticket(bytes_of(Ticket{2}));
  *messages[1].mutable_call()->mutable_address() = sample_advert().address();
  *messages[2].mutable_list()->add_servers() = sample_advert();
  messages[3].set_refusal("it is full");
  std::vector<Line<int>> lines{{1, 0, punch_message({{own_machine, 1}})}};
  for (const proto::FromHub& message : messages)
    lines.push_back({1, 0, message.SerializeAsString()});
  return {write_script(lines)};
}

}  // namespace fracas::fuzz
