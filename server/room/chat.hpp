// A room's chat: who may speak, how often, and who hears it.
#pragma once

#include <set>
#include <span>

#include "server/room/match_cycle.hpp"

namespace fracas {

class Chat {
 public:
  Chat(RoomContext& room, Seats& seats, MatchCycle& cycle, std::span<const Digest> muted)
      : room_(room), seats_(seats), cycle_(cycle), muted_(muted.begin(), muted.end()) {}

  void say(Seat& speaker, std::string_view text, bool team_only);
  // As the server.
  void announce(std::string_view text);

  // It holds for all of that user's windows, and through leaving and coming back.
  void set_muted(const Digest& identity, bool muted);
  bool is_muted(const Digest& identity) const { return muted_.contains(identity); }

 private:
  void spread(const Seat* speaker, std::string_view text, bool team_only);

  RoomContext& room_;
  Seats& seats_;
  MatchCycle& cycle_;
  std::set<Digest> muted_;
  RateLimiter limiter_;
};

}  // namespace fracas
