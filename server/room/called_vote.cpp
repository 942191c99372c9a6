#include "server/room/called_vote.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

namespace fracas {
namespace {

// Or one of two could always send the other away.
constexpr std::size_t fewest_to_kick = 2;

std::size_t votes_needed(Proposal proposal, std::size_t voices) {
  return std::max(voices / 2 + 1, proposal == Proposal::kick ? fewest_to_kick : 1);
}

std::string words_for(Proposal proposal, const Visitor& target) {
  if (proposal == Proposal::kick) return "kick " + target.name;
  return proposal == Proposal::skip ? "skip this match" : "restart this match";
}

}  // namespace

CalledVote::Electorate CalledVote::gather_electorate() const {
  std::vector<const Seat*> voters;
  for (const Seat& seat : seats_.all()) {
    if (seats_.is_present(seat) && seat.role() != SeatRole::idle &&
        seats_.stay_of(seat) >= newcomer_time)
      voters.push_back(&seat);
  }
  // A union-find: each voter points toward an earlier one who has the same voice.
  std::vector<std::size_t> kin(voters.size());
  std::iota(kin.begin(), kin.end(), 0);
  const auto eldest = [&](std::size_t voter) {
    while (kin[voter] != voter) voter = kin[voter] = kin[kin[voter]];
    return voter;
  };
  std::map<Digest, std::size_t> by_identity;
  std::map<IpAddress, std::size_t> by_address;
  for (std::size_t voter = 0; voter < voters.size(); ++voter) {
    const Visitor who = voters[voter]->visitor();
    for (const std::size_t other :
         {by_identity.try_emplace(who.identity, voter).first->second,
          by_address.try_emplace(subscriber_of(who.address), voter).first->second}) {
      const std::size_t own = eldest(voter);
      kin[own] = eldest(other);
    }
  }
  Electorate electorate;
  std::map<std::size_t, std::size_t> voices;
  for (const auto& [identity, voter] : by_identity) {
    electorate.voice_of[identity] = voices.try_emplace(eldest(voter), voices.size()).first->second;
  }
  electorate.answers.resize(voices.size());
  return electorate;
}

// Empty if there is none.
std::string CalledVote::obstacle_to(const Seat& caller, Proposal proposal,
                                    const Seat* target) const {
  const RoomTick now = room_.clock.room_tick();
  const Visitor who = caller.visitor();
  const auto wait = [](std::string_view why, Ticks left) {
    return fmt::format("{}: try again in {} s.", why,
                       std::chrono::ceil<std::chrono::seconds>(left).count());
  };
  if (vote_) return "Another vote is on.";
  if (chat_.is_muted(who.identity)) return "You are muted.";
  if (seats_.stay_of(caller) < newcomer_time)
    return wait("You have only just come", newcomer_time - seats_.stay_of(caller));
  for (const auto& [earlier, made_on] : recent_calls_) {
    if (earlier.identity == who.identity ||
        subscriber_of(earlier.address) == subscriber_of(who.address))
      return wait("You, or somebody at your address, called a vote lately",
                  made_on + pause_between_own_calls - now);
  }
  if (now < next_vote_on_) return wait("A vote has just ended", next_vote_on_ - now);
  if (proposal != Proposal::kick) return "";
  if (!target || target->key().identity == who.identity)
    return "There is no such other person here.";
  return target->user_role() >= UserRole::moderator ? "Moderators can't be voted out." : "";
}

void CalledVote::call(Seat& caller, Proposal proposal, PlayerId target) {
  if (proposal != Proposal::kick && room_.evening->paused) {
    seats_.warn(caller, "A moderator has paused the match.");
    return;
  }
  const auto is_callers = [&](const Seat& seat) {
    return seat.key().identity == caller.key().identity;
  };
  if (proposal != Proposal::kick && std::ranges::all_of(seats_.all(), is_callers)) {
    carry_out(proposal, {});
    return;
  }
  const RoomTick now = room_.clock.room_tick();
  std::erase_if(recent_calls_,
                [&](const Call& call) { return now - call.made_on >= pause_between_own_calls; });
  const Seat* accused = proposal == Proposal::kick ? seats_.find(target) : nullptr;
  if (const std::string obstacle = obstacle_to(caller, proposal, accused); !obstacle.empty()) {
    seats_.warn(caller, obstacle);
    return;
  }
  Vote vote{proposal,
            caller.name(),
            accused ? accused->visitor() : Visitor{},
            gather_electorate(),
            now + called_vote_time,
            room_.counters.matches};
  if (vote.electorate.answers.size() < votes_needed(proposal, 0)) {
    seats_.warn(caller, "Too few people can vote: it takes two, from two addresses.");
    return;
  }
  recent_calls_.push_back({caller.visitor(), now});
  chat_.announce(
      fmt::format("{} calls a vote to {}.", caller.name(), words_for(proposal, vote.target)));
  vote_ = std::move(vote);
  answer(caller, true);
}

bool CalledVote::may_answer(const Seat& seat) const {
  if (!vote_) return false;
  const auto& [voice_of, answers] = vote_->electorate;
  const auto voice = voice_of.find(seat.key().identity);
  return voice != voice_of.end() && !answers[voice->second];
}

void CalledVote::answer(const Seat& voter, bool yes) {
  if (!may_answer(voter)) return;
  auto& [voice_of, answers] = vote_->electorate;
  answers[voice_of.at(voter.key().identity)] = yes;
}

CalledVote::Count CalledVote::count() const {
  if (!vote_) return {};
  const auto& answers = vote_->electorate.answers;
  return {vote_->proposal,
          vote_->caller,
          vote_->target.name,
          static_cast<std::size_t>(std::ranges::count(answers, std::optional{true})),
          static_cast<std::size_t>(std::ranges::count(answers, std::optional{false})),
          votes_needed(vote_->proposal, answers.size()),
          std::chrono::ceil<std::chrono::seconds>(vote_->ends_on - room_.clock.room_tick())};
}

void CalledVote::advance() {
  if (!vote_) return;
  const Count now = count();
  // Once its match is over, it would strike the next.
  const bool is_moot =
      now.proposal != Proposal::kick && vote_->matches_ended != room_.counters.matches;
  const bool has_passed = now.yes >= now.needed && !is_moot;
  const bool can_pass =
      vote_->electorate.answers.size() - now.no >= now.needed && now.left.count() > 0 && !is_moot;
  if (!has_passed && can_pass) return;
  const Vote vote = *std::exchange(vote_, std::nullopt);
  next_vote_on_ = room_.clock.room_tick() + pause_between_votes;
  chat_.announce(fmt::format("The vote to {} has {}.", words_for(vote.proposal, vote.target),
                             has_passed ? "passed" : "failed"));
  if (has_passed) carry_out(vote.proposal, vote.target);
}

void CalledVote::carry_out(Proposal proposal, const Visitor& target) {
  if (proposal == Proposal::kick) {
    room_.observer.voted_out(target);
  } else if (proposal == Proposal::skip) {
    cycle_.skip();
  } else {
    cycle_.restart();
  }
}

}  // namespace fracas
