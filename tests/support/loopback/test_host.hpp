// A host inside the test program, on loopback, with rooms that keep no log.
#pragma once

#include "server/net/host.hpp"

namespace fracas {

// With the pack that is quickest to compile, and no bots.
[[nodiscard]] RoomSettings test_room(std::string name = "hall");

class TestHost {
 public:
  struct Options {
    std::vector<RoomSettings> rooms{test_room()};
    HostPolicy policy;
    std::string ip = "127.0.0.1";
    std::uint16_t port = 0;
    Key key = Key::throw_away();
  };

  TestHost();
  explicit TestHost(const Options& options);

  Host* operator->() const { return host_.get(); }
  std::uint16_t port() const { return host_->address().port; }
  std::string address() const { return to_string(host_->address()); }

  Result<> open(RoomSettings settings) const;
  std::vector<Occupant> occupants(std::string_view room = "hall") const;

 private:
  std::unique_ptr<Host> host_;
};

}  // namespace fracas
