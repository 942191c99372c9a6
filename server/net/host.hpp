// Rooms on the network: one port for TCP and UDP, a thread for handshakes and streams, and a thread
// for each core on which the rooms tick.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/net/hub_client.hpp"
#include "server/net/limits.hpp"
#include "server/net/stats.hpp"
#include "server/room/room.hpp"
#include "shared/transport/address.hpp"
#include "shared/transport/key.hpp"

namespace fracas {

// Asked before each join, on the thread that serves all streams, so it must be quick.
using Admission = std::function<std::optional<Refusal>(const Digest& identity, const IpAddress&,
                                                       const std::string& room)>;

// The way back to whoever sent an admin command. Any thread may call it while the host lives. It
// never waits, and returns false once they have gone, or have been dropped for not reading.
using Responder = std::function<bool(const std::string& reply, bool is_last)>;
// For a command that comes in place of a join. It is called like the admission.
using CommandHandler =
    std::function<void(const Visitor& sender, const std::string& request, Responder)>;

// What may change while a host runs.
struct HostPolicy {
  std::string name;  // as the menu shows it
  HostLimits limits;
  Admission admission;      // empty admits all
  CommandHandler commands;  // empty refuses all
};

// Any thread may call these, but not from inside a visit, a recorder or an observer.
class Host {
 public:
  using RoomTask = std::function<void(Room&)>;

  // The default address is all of the machine's, IPv6 too where that works; port 0 takes a free
  // one. Clients wait until `start`, so that none asks for a room that is about to be opened.
  // Clients pin a key from a file, and never a throw-away one.
  [[nodiscard]] static Result<std::unique_ptr<Host>> listen(const IpAddress& address,
                                                            std::uint16_t port, const Key& key);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  // Stops as for a restart, unless it has been stopped.
  ~Host();

  [[nodiscard]] Address address() const;
  // How many clients the limit on open files allows.
  [[nodiscard]] std::size_t most_connections() const;
  void set_policy(HostPolicy policy);
  void start();
  // After `start`, since guests may come through a hub at once.
  void set_reach(const ReachPolicy& reach);
  // A TCP port for a router to forward to, at which the same rules hold as through a hub.
  [[nodiscard]] Result<std::uint16_t> open_port_for_router();
  [[nodiscard]] HubStatus hub_status() const;
  // Closes each room with `Room::close`, and gives the clients up to a second to hear why.
  void stop(const Refusal& why);

  // Fails if the name is taken. A client that names no room gets the one that was opened first.
  // The observer may be null.
  [[nodiscard]] Result<> open_room(RoomSettings settings, const RoomStart& start,
                                   std::shared_ptr<Recorder> recorder,
                                   std::shared_ptr<RoomObserver> observer);
  // These two return false if there is no such room.
  bool close_room(std::string_view name, const Refusal& why);
  // Runs `visit` on the calling thread, between two of the room's ticks, and sends what came of it.
  // The room waits meanwhile. The visit must neither close the room nor change its name.
  bool with_room(std::string_view name, const RoomTask& visit);
  void with_each_room(const RoomTask& visit);

  // These two never wait for a tick, so they answer even when a room is stuck. Statuses are in the
  // order of opening, and at most a quarter of a second old.
  [[nodiscard]] std::vector<RoomStatus> statuses() const;
  [[nodiscard]] HostStats stats() const;

 private:
  struct State;
  explicit Host(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace fracas
