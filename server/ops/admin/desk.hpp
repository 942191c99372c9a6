// Takes admin commands from the socket, the game's port and the rooms, and has the server's own
// thread answer them one at a time.
#pragma once

#include <atomic>

#include "server/ops/admin/feed.hpp"

namespace fracas {

class Server;

// Past these, commands are refused until the server has caught up.
inline constexpr std::size_t most_waiting_commands = 1024;
// How long a vote keeps somebody out of its room.
inline constexpr std::chrono::minutes vote_ban_time{5};

class AdminDesk {
 public:
  explicit AdminDesk(Loop& loop) : loop_(loop), feed_(loop) {}

  // Before the loop runs.
  void open(Server& server) { server_ = &server; }
  ActivityFeed& feed() { return feed_; }

  // On the loop.
  void take_from_socket(const Result<std::string>& request, const Responder& respond) {
    answer({}, request, respond);
  }
  // From any thread.
  void take_from_afar(const Visitor& sender, const std::string& request, const Responder& respond);
  void take_from_game(const Visitor& sender, const std::string& room, ConnectionId connection,
                      const std::string& request);
  void take_vote(const Visitor& target, const std::string& room);

 private:
  bool queue(const Caller& caller, const std::string& request, const Responder& respond);
  void answer(const Caller& caller, const Result<std::string>& bytes, const Responder& respond);

  Loop& loop_;
  Server* server_ = nullptr;
  ActivityFeed feed_;
  std::atomic<std::size_t> waiting_ = 0;
};

}  // namespace fracas
