// A stretch of network between clients and a server on loopback, which a test can break and mend.
// Like a home router, it passes only the replies that come from the address that was asked.
#pragma once

#include <list>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "shared/platform/udp.hpp"

namespace fracas {

struct Conditions {
  bool udp_up = true;
  bool udp_down = true;
  // Without it the relay stops reading in that direction, so that the sender's buffers fill.
  bool tcp_up = true;
  bool tcp_down = true;
  std::size_t largest_datagram = datagram_capacity;
  bool records = false;
  bool alters = false;  // the last byte of whatever passes
};

struct RelayCounts {
  std::size_t streams = 0;
  std::size_t datagrams_down = 0;
  std::size_t oversized_datagrams = 0;
  std::size_t largest_datagram = 0;
};

class Relay {
 public:
  explicit Relay(const Address& server, Conditions conditions = {});

  std::string address() const { return to_string(front_.local()); }

  void set(Conditions conditions);
  // From now on the server sees each client's datagrams come from a new port of this address.
  void move_to(std::string_view loopback_ip);
  // Closes the clients' ends. The server's ends stay open, as when a client's network vanishes.
  void cut_streams();
  [[nodiscard]] RelayCounts counts() const;
  [[nodiscard]] std::string recording() const;

 private:
  struct Pipe {
    Descriptor client;
    Descriptor server;
    std::string going_up;
    std::string going_down;
  };

  void accept_streams();
  void carry_streams();
  void carry_datagrams();
  bool fits(std::string_view datagram);
  std::string tapped(std::string_view bytes);

  mutable std::mutex mutex_;
  Address server_;
  IpAddress source_;
  Conditions conditions_;
  RelayCounts counts_;
  std::string recording_;
  Descriptor listener_;
  std::list<Pipe> pipes_;
  std::list<Descriptor> abandoned_;
  UdpSocket front_;
  std::map<Address, UdpSocket> backs_;  // by client
  UdpReader reader_;
  UdpWriter writer_;
  std::jthread thread_;
};

}  // namespace fracas
