// A log as the viewer sees it: a scene for any entry, in any order.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "client/replay/highlights.hpp"
#include "client/replay/log_summary.hpp"

namespace fracas {

class Playback {
 public:
  struct Field {
    std::string name;
    std::string value;
  };

  // It reads only the two ends of the log, and stands at the first tick.
  [[nodiscard]] static Result<Playback> open(const std::filesystem::path& path);

  Playback(Playback&& other) noexcept;
  Playback& operator=(Playback&& other) noexcept;
  ~Playback();

  const MatchLog& log() const;  // it stays in place when this is moved
  const SharedPack& pack() const;
  const LogSummary& summary() const;
  TickRange ticks() const { return {summary().first, summary().last}; }

  // Goes to any tick, clamped to the log; a tick that the log lacks moves on to the next that it
  // has, so carry on from `Scene::tick`. A move forward by up to a second brings the outcomes that
  // it passed. The scene's focus is on the `followed` player, or else stays where it last was.
  const Scene& seek(double tick, PlayerId followed = PlayerId::none);
  // For going backward: the last tick before the gap that `tick` lies in, or else `tick`.
  [[nodiscard]] double back_over_gap(double tick);

  // The rest is about the entry last sought.
  std::span<const Standing> standings() const;          // best first
  std::string name_of(EntityId entity) const;           // empty if it goes by its kind
  std::vector<Field> fields_of(EntityId entity) const;  // empty if it isn't there
  // `followed` for as long as they play, and else a person rather than a bot.
  [[nodiscard]] PlayerId somebody_to_follow(PlayerId followed) const;
  // Empty while the match is re-simulated. Otherwise a sentence for the viewer to show, on why the
  // scene comes from the recorded view instead.
  const std::string& notice() const;

 private:
  struct State;
  explicit Playback(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace fracas
