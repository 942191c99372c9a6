// A server's life in an Agones fleet: it reports that it is ready and healthy, opens a room for
// each allocation, hands back those that close, and retires after its last.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "server/ops/agones/sidecar.hpp"
#include "shared/base/time.hpp"

namespace fracas {

inline constexpr std::chrono::seconds health_ping_interval{2};
inline constexpr std::size_t most_allocated_rooms = 1000;

struct FleetRooms {
  std::function<Result<>(const std::string& name)> open;
  std::function<bool(const std::string& name)> is_open;
};

class FleetMember {
 public:
  FleetMember(std::uint16_t sidecar_port, FleetRooms rooms);

  // Call it a few times a second. What the sidecar doesn't answer is tried again the next time.
  void tend(Instant now, bool healthy);

  // From now on it takes no allocation.
  void drain() { draining_ = true; }
  // Its last room has closed, and no allocation can come any more.
  bool retired() const { return retired_; }
  // Ends the pod, so it comes after everything else.
  void shut_down();

 private:
  enum class Named { by_allocation, by_us };

  SidecarReply<> keep_up();
  SidecarReply<> hand_back_closed_rooms();
  SidecarReply<> open_allocated_rooms(const GameServerState& state);
  SidecarReply<> show_accepting(bool accepting);
  void hold(const std::string& name, Named named);

  Sidecar sidecar_;
  FleetRooms rooms_;
  std::map<std::string, Named> held_;  // each stands for 1 in the counter
  std::uint64_t rooms_ever_ = 0;
  std::optional<bool> shown_accepting_;
  Instant next_ping_;
  bool announced_ = false;
  bool draining_ = false;
  bool retired_ = false;
};

}  // namespace fracas
