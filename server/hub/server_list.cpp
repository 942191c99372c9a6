#include "server/hub/server_list.hpp"

#include <algorithm>

#include "server/service/pending_streams.hpp"
#include "shared/reach/fields.hpp"

namespace fracas {
namespace {

constexpr std::chrono::seconds time_for_direct_probe{2};
constexpr std::chrono::seconds pause_between_probes{5};
// Writing a long list takes milliseconds, and anybody may ask for it.
constexpr std::chrono::milliseconds shortest_time_between_lists{250};

std::uint64_t people_in(const proto::Advert& advert) {
  std::uint64_t people = 0;
  for (const proto::RoomListing& room : advert.listing().rooms()) people += room.people();
  return people;
}

}  // namespace

void ServerList::update(const ServerId& server, const IpAddress& ip,
                        const proto::ToHub::Register& wish) {
  if (!wish.has_listing() && !entries_.contains(server)) return;
  Entry& entry = entries_[server];
  entry.listing = wish.has_listing() ? std::optional{wish.listing()} : std::nullopt;
  entry.offered = {ip, static_cast<std::uint16_t>(wish.port())};
  review(server, entry);
  probe_if_due(server);
}

void ServerList::remove(const ServerId& server) {
  const auto node = entries_.extract(server);
  if (node.empty() || !node.mapped().is_listed) return;
  --counters_.listed_hosts;
  has_changed_ = true;
}

void ServerList::review(const ServerId& server, Entry& entry) {
  has_changed_ = true;
  const bool is_listed = entry.listing && entry.reached != Reached::not_yet;
  if (std::exchange(entry.is_listed, is_listed) == is_listed) return;
  is_listed ? ++counters_.listed_hosts : --counters_.listed_hosts;
  registry_.confirm(server, is_listed);
}

void ServerList::probe_if_due(const ServerId& server) {
  Entry& entry = entries_.at(server);
  if (entry.probe || !entry.listing || (entry.is_listed && entry.probed == entry.offered)) return;
  entry.probed = entry.offered;
  if (entry.reached == Reached::at_its_address) entry.reached = Reached::by_relay;
  if (entry.offered.port == 0) {
    probe_by_relay(server);
    return;
  }
  entry.probe = Probe::start(loop_, tls_.pinned_to(server.key), time_for_direct_probe,
                             [this, server](bool reached) {
                               if (reached) {
                                 conclude_probe(server, Reached::at_its_address);
                               } else {
                                 probe_by_relay(server);
                               }
                             });
  entry.probe->connect_to(entry.offered);
}

void ServerList::probe_by_relay(const ServerId& server) {
  std::shared_ptr<Probe>& probe = entries_.at(server).probe;
  probe = Probe::start(loop_, tls_.pinned_to(server.key), 2 * time_to_answer_a_call,
                       [this, server](bool reached) {
                         conclude_probe(server, reached ? Reached::by_relay : Reached::not_yet);
                       });
  registry_.call(server, own_address_, random_connection_id(),
                 [weak = std::weak_ptr{probe}](std::optional<TcpSocket> socket) {
                   const auto waiting = weak.lock();
                   if (waiting && socket) waiting->greet_over(std::move(*socket));
                 });
}

void ServerList::conclude_probe(const ServerId& server, Reached reached) {
  Entry& entry = entries_.at(server);
  entry.reached = reached;
  review(server, entry);
  loop_.after(pause_between_probes, [this, server, last = std::weak_ptr{entry.probe}] {
    if (last.expired()) return;  // with its entry
    entries_.at(server).probe.reset();
    probe_if_due(server);
  });
}

SharedBytes ServerList::message(Instant now) {
  if (message_ && (!has_changed_ || now - written_at_ < shortest_time_between_lists))
    return message_;
  proto::FromHub whole;
  auto& adverts = *whole.mutable_list()->mutable_servers();
  for (const auto& [server, entry] : entries_) {
    if (!entry.is_listed) continue;
    proto::Advert& advert = *adverts.Add();
    advert.set_key(bytes_of(server.key));
    advert.set_instance(server.instance);
    *advert.mutable_listing() = *entry.listing;
    if (entry.reached == Reached::at_its_address && entry.probed == entry.offered)
      write_endpoint(server_address_of(entry.offered), *advert.mutable_address());
  }
  std::stable_sort(
      adverts.pointer_begin(), adverts.pointer_end(),
      [](const auto* one, const auto* other) { return people_in(*one) > people_in(*other); });
  for (std::size_t size = whole.ByteSizeLong(); size > max_message_from_hub_bytes;
       adverts.RemoveLast())
    size -= adverts.rbegin()->ByteSizeLong();
  has_changed_ = false;
  written_at_ = now;
  return message_ = share(whole.SerializeAsString());
}

}  // namespace fracas
