// A vote that anybody may call: to kick somebody, or to skip or restart the match.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/room/chat.hpp"
#include "shared/wire/proposal.hpp"

namespace fracas {

// Nobody calls or answers a vote before they have been here this long.
inline constexpr std::chrono::seconds newcomer_time{60};
inline constexpr std::chrono::seconds called_vote_time{25};
// Between two calls from one identity or one address, and from the end of any vote to the next.
inline constexpr std::chrono::seconds pause_between_own_calls{90};
inline constexpr std::chrono::seconds pause_between_votes{10};

class CalledVote {
 public:
  struct Count {
    Proposal proposal = Proposal::none;  // while no vote is on
    std::string caller;
    std::string target;
    std::size_t yes = 0;
    std::size_t no = 0;
    std::size_t needed = 0;
    std::chrono::seconds left{};

    bool operator==(const Count&) const = default;
  };

  CalledVote(RoomContext& room, Seats& seats, MatchCycle& cycle, Chat& chat)
      : room_(room), seats_(seats), cycle_(cycle), chat_(chat) {}

  void call(Seat& caller, Proposal proposal, PlayerId target);
  void answer(const Seat& voter, bool yes);
  // On each tick.
  void advance();

  [[nodiscard]] Count count() const;
  [[nodiscard]] bool may_answer(const Seat& seat) const;

 private:
  // All who share an identity or an address have one voice, which the first to answer uses.
  struct Electorate {
    std::map<Digest, std::size_t> voice_of;
    std::vector<std::optional<bool>> answers;  // of each voice
  };
  struct Vote {
    Proposal proposal = Proposal::none;
    std::string caller;
    Visitor target;
    Electorate electorate;
    RoomTick ends_on;
    std::uint64_t matches_ended = 0;  // when it was called
  };
  struct Call {
    Visitor caller;
    RoomTick made_on;
  };

  Electorate gather_electorate() const;
  std::string obstacle_to(const Seat& caller, Proposal proposal, const Seat* target) const;
  void carry_out(Proposal proposal, const Visitor& target);

  RoomContext& room_;
  Seats& seats_;
  MatchCycle& cycle_;
  Chat& chat_;
  std::optional<Vote> vote_;
  std::vector<Call> recent_calls_;
  RoomTick next_vote_on_;
};

}  // namespace fracas
