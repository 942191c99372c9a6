// A hub's public list. It holds only servers that asked to be in it, and that the hub has reached.
#pragma once

#include <map>

#include "proto/reach.pb.h"
#include "server/hub/probe.hpp"
#include "server/hub/registry.hpp"

namespace fracas {

// For the loop's thread.
class ServerList {
 public:
  // Servers are told `own_address` as that of the guest who probes them.
  ServerList(Loop& loop, const Key& key, Registry& registry, const Address& own_address,
             HubCounters& counters)
      : loop_(loop),
        tls_(TlsRole::client, key),
        registry_(registry),
        own_address_(own_address),
        counters_(counters) {}

  // Of a server in the registry, whose stream comes from `ip`.
  void update(const ServerId& server, const IpAddress& ip, const proto::ToHub::Register& wish);
  void remove(const ServerId& server);

  // A serialised `proto::FromHub`.
  [[nodiscard]] SharedBytes message(Instant now);

 private:
  enum class Reached { not_yet, by_relay, at_its_address };

  struct Entry {
    std::optional<proto::ServerListing> listing;
    Address offered;  // with port 0 to keep it hidden
    std::optional<Address> probed;
    Reached reached = Reached::not_yet;
    std::shared_ptr<Probe> probe;  // until it may be probed again
    bool is_listed = false;
  };

  void probe_if_due(const ServerId& server);
  void probe_by_relay(const ServerId& server);
  void conclude_probe(const ServerId& server, Reached reached);
  void review(const ServerId& server, Entry& entry);

  Loop& loop_;
  TlsContext tls_;
  Registry& registry_;
  Address own_address_;
  HubCounters& counters_;
  std::map<ServerId, Entry> entries_;
  SharedBytes message_;
  bool has_changed_ = false;
  Instant written_at_;
};

}  // namespace fracas
