// How a room reaches the outside. It makes these calls from within its own functions, so they must
// neither block nor call the room back.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/room/match_plan.hpp"
#include "server/room/result.hpp"
#include "server/room/settings.hpp"
#include "server/room/status.hpp"
#include "shared/base/address.hpp"
#include "shared/base/bytes.hpp"
#include "shared/base/digest.hpp"
#include "shared/record/chat_filter.hpp"
#include "shared/sim/world.hpp"
#include "shared/wire/author_note.hpp"
#include "shared/wire/seal.hpp"
#include "shared/wire/user_role.hpp"

namespace fracas {

// To the clients. Messages are serialised `proto::ServerMessage`s, without their framing.
class RoomOutlet {
 public:
  virtual ~RoomOutlet() = default;

  virtual void send_datagram(const Address& to, std::string_view datagram) = 0;
  // In order, on the stream. A message for many connections is shared between them.
  virtual void send_message(ConnectionId to, SharedBytes message) = 0;
  // On the stream too, but it takes the place of an earlier snapshot that still waits there.
  virtual void send_snapshot(ConnectionId to, std::string message) = 0;
  // The room has forgotten the connection: close it once what was sent has left.
  virtual void close(ConnectionId connection) = 0;
};

// A person in a room, as the operator may want to know of them after they have gone.
struct Visitor {
  Digest identity{};
  std::string name;
  IpAddress address;

  bool operator==(const Visitor&) const = default;
};

struct LogRequest {
  std::filesystem::path log;
  // The only lines of chat that the copy may hold; nothing if it may hold all.
  std::optional<std::vector<ChatMark>> chat;
};

struct SavedLog {
  std::string name;  // of the file, without its folder
  std::string bytes;
};

// What the server knows of an identity.
struct Account {
  UserRole role = UserRole::none;
  double strength = 0;  // how well they are expected to play
};

struct EndedMatch {
  MatchResult result;
  std::filesystem::path log;
  // Empty unless the match was decided, and played from its start.
  std::vector<Finisher> finishers;
  bool cooperative = false;
};

// A person's run of a map, as its script has timed it.
struct TimedRun {
  MatchPlan plan;
  Digest identity{};
  std::string name;
  Ticks time{};
  std::filesystem::path log;
  Tick tick;  // at which the log has it
};

// To the rest of the server. Each call does nothing unless overridden.
class RoomObserver {
 public:
  enum class Passage { joined, came_back, left };

  virtual ~RoomObserver() = default;

  // After a change of role, call `Room::review_roles`.
  virtual Account account_of(const Digest& /*identity*/) { return {}; }

  virtual void match_began(const RoomStatus& /*status*/) {}
  virtual void match_ended(const EndedMatch& /*match*/) {}
  // Never in a match that was taken over.
  virtual void run_timed(const TimedRun& /*run*/) {}
  // What a script has printed, or how it has failed.
  virtual void script_said(const AuthorNote& /*note*/) {}
  virtual void evening_changed(const Evening& /*evening*/) {}

  // A player has one owner at a time.
  virtual void owner_set(const Owner& /*owner*/) {}
  virtual void owner_cleared(PlayerId /*player*/) {}
  virtual void visitor_seen(const Visitor& /*visitor*/, Passage /*passage*/) {}
  // To the whole room. Null stands for the server.
  virtual void chat_said(const Visitor* /*speaker*/, std::string_view /*text*/) {}

  // A serialised request of `proto/admin.proto`. Answer with `Room::answer_command`.
  virtual void command_given(const Visitor& /*sender*/, ConnectionId /*connection*/,
                             const std::string& /*request*/) {}
  // They are to be sent away, and kept out for a while, whether or not they are still here.
  virtual void voted_out(const Visitor& /*visitor*/) {}

  // Answer with `Room::supply_log`. No other is wanted until then.
  virtual void log_wanted(const LogRequest& /*request*/) {}

  // Whoever ticks the room calls these around each tick and its input, on the same thread.
  virtual void turn_began() {}
  virtual void turn_ended() {}
};

}  // namespace fracas
