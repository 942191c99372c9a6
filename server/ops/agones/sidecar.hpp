// The calls of the Agones SDK that Fracas makes, over REST to the sidecar in its own pod.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "shared/base/result.hpp"

namespace httplib {
class Client;
}

namespace fracas {

struct SidecarError {
  bool refused = false;  // it answered no, so asking again won't help
  std::string message;
};

template <typename Value = void>
using SidecarReply = tl::expected<Value, SidecarError>;

// As the cluster has it, which is some time after a call has returned.
struct GameServerState {
  bool allocated = false;
  bool accepting = false;
};

// Each call blocks, for a few seconds at most.
class Sidecar {
 public:
  explicit Sidecar(std::uint16_t port);
  Sidecar(const Sidecar&) = delete;
  Sidecar& operator=(const Sidecar&) = delete;
  ~Sidecar();

  SidecarReply<> ready();
  SidecarReply<> health();
  SidecarReply<> shutdown();
  // Sets the label `agones.dev/sdk-accepting`, which allocations select by.
  SidecarReply<> set_accepting(bool accepting);
  SidecarReply<GameServerState> state();

  // The counter and the list that are both called `rooms`.
  SidecarReply<std::int64_t> room_count();
  SidecarReply<> change_room_count(int difference);
  SidecarReply<std::vector<std::string>> room_names();
  SidecarReply<> remove_room_name(const std::string& name);

 private:
  std::unique_ptr<httplib::Client> client_;
};

}  // namespace fracas
