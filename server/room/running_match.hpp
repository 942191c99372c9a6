// One match in a room: its world, the events for its next step, its bots and its log.
#pragma once

#include <optional>
#include <vector>

#include "server/referee/referee.hpp"
#include "server/room/chat_history.hpp"
#include "server/room/context.hpp"
#include "server/story/scorekeeper.hpp"
#include "shared/record/finale.hpp"
#include "shared/record/recorder.hpp"
#include "shared/sim/step.hpp"
#include "shared/wire/command.hpp"

namespace fracas {

class RunningMatch {
 public:
  enum class Origin {
    warm_up,  // to run about in while the room waits
    preview,  // how the match will begin, shown during its countdown
    fresh,
    resumed,
    taken_over,
    decided,  // before the server's restart
  };

  RunningMatch(RoomContext& room, Recorder& recorder, SharedPack pack, Opening opening,
               Origin origin, replay::Performances so_far);

  const SharedPack& pack() const { return pack_; }
  const World& world() const { return world_; }
  MatchPlan plan() const { return {pack_, world_.match.map, world_.match.options}; }
  Origin origin() const { return origin_; }
  Phase phase() const;
  // The others have no log, and nothing that happens in them counts.
  bool is_real() const { return origin_ != Origin::warm_up && origin_ != Origin::preview; }
  // It has a log from its first step on. The world goes on after that is finished, for the results.
  bool has_begun() const { return log_ != Log::unopened; }
  bool is_recording() const { return log_ == Log::open; }
  bool has_ended() const { return log_ == Log::finished; }
  bool have_results_shown() const;
  Team team_of(PlayerId player) const;
  replay::Performance performance_of(PlayerId player) const { return scorekeeper_.of(player); }

  void queue(Event event) { events_.push_back(std::move(event)); }
  void queue(const Command& command, PlayerId player) { append_events(command, player, events_); }
  bool has_events() const { return !events_.empty(); }
  // For a change of their level.
  void reset_bots() { bots_.reset(); }
  void queue_bots();
  // False if the script has failed, which it reports.
  [[nodiscard]] bool queue_decisions();
  Outcomes step();

  // These are for while it is recording.
  void record_chat(std::string_view name, std::string_view text, std::span<const Digest> listeners);
  void flush_log() { recorder_.flush(); }
  void suspend_log() { recorder_.suspend(world_); }
  struct Record {
    std::filesystem::path log;
    ChatHistory chat;
    FinaleRecorder finale;
  };
  Record finish_log();

 private:
  enum class Log { unopened, open, finished };

  RoomContext& room_;
  Recorder& recorder_;
  SharedPack pack_;
  World world_;
  Outcomes opening_;
  Origin origin_;
  std::optional<Bots> bots_;        // from when they first play
  std::optional<Referee> referee_;  // likewise
  std::vector<Event> events_;
  Log log_ = Log::unopened;
  ChatHistory chat_;
  replay::Scorekeeper scorekeeper_;
  FinaleRecorder finale_;
};

}  // namespace fracas
