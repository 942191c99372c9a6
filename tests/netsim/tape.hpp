// What a simulated room reports: its log and its store, in memory.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "server/room/ports.hpp"
#include "shared/record/recorder.hpp"

namespace fracas::netsim {

class Tape : public Recorder, public RoomObserver {
 public:
  struct DatedEvent {
    Tick tick;
    Event event;
  };

  void begin(const SharedPack& pack, const World& /*world*/, const Outcomes& /*opening*/) override {
    calls.emplace_back("begin");
    pack_ = pack;
  }
  void resume(const SharedPack& pack, const World& /*world*/) override {
    calls.emplace_back("resume");
    pack_ = pack;
  }
  void record(std::span<const Event> step_events, const World& world,
              const Outcomes& step_outcomes) override {
    for (const Event& event : step_events) events.push_back({world.tick, event});
    outcomes.insert(outcomes.end(), step_outcomes.begin(), step_outcomes.end());
    packs.resize(outcomes.size(), pack_);
  }
  void chat(std::string_view /*name*/, std::string_view text) override { said.emplace_back(text); }
  void dress(const Appearances& all) override { appearances = all; }
  void emote(PlayerId /*player*/, Emote emote) override { emotes.push_back(emote); }
  void flush() override {}
  void finish(const World& /*world*/) override { calls.emplace_back("finish"); }
  void suspend(const World& /*world*/) override { calls.emplace_back("suspend"); }
  std::filesystem::path path() const override { return {}; }

  Account account_of(const Digest& identity) override { return accounts[identity]; }
  void match_ended(const EndedMatch& match) override {
    results.push_back(match.result);
    finishers = match.finishers;
  }
  void run_timed(const TimedRun& run) override { runs.push_back(run); }
  void script_said(const AuthorNote& note) override { notes.push_back(note); }
  void evening_changed(const Evening& changed) override { evening = changed; }
  void voted_out(const Visitor& visitor) override { outvoted.push_back(visitor); }
  void owner_set(const Owner& owner) override {
    owner_cleared(owner.player);
    owners.push_back(owner);
  }
  void owner_cleared(PlayerId player) override {
    std::erase_if(owners, [&](const Owner& kept) { return kept.player == player; });
  }
  void log_wanted(const LogRequest& request) override { logs_wanted.push_back(request); }

  // That player's events of one type, in order.
  template <typename Action>
  std::vector<std::pair<Tick, Action>> actions_of(PlayerId player) const {
    std::vector<std::pair<Tick, Action>> actions;
    for (const auto& [tick, event] : events) {
      const auto* action = std::get_if<Action>(&event.action);
      if (action && event.player == player) actions.emplace_back(tick, *action);
    }
    return actions;
  }

  std::vector<std::string> calls;
  std::vector<DatedEvent> events;
  Outcomes outcomes;
  std::vector<SharedPack> packs;  // of each outcome
  std::size_t first_due = 0;      // those of earlier matches need not have reached anybody
  std::vector<std::string> said;
  Appearances appearances;
  std::vector<Emote> emotes;
  std::vector<Owner> owners;
  std::vector<MatchResult> results;
  std::vector<Finisher> finishers;  // of the last match
  std::vector<TimedRun> runs;
  std::vector<AuthorNote> notes;
  std::vector<LogRequest> logs_wanted;
  std::map<Digest, Account> accounts;
  Evening evening;
  std::vector<Visitor> outvoted;

 private:
  SharedPack pack_;
};

// How many of that type have that player as their actor.
inline std::ptrdiff_t count_deeds(const Outcomes& outcomes, OutcomeType type, PlayerId actor) {
  return std::ranges::count_if(outcomes, [&](const Outcome& outcome) {
    return outcome.type == type && outcome.actor.player == actor;
  });
}

}  // namespace fracas::netsim
