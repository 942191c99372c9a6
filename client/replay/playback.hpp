// A log as the viewer sees it: a scene for any entry, in any order.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "client/scene/scene.hpp"
#include "shared/base/result.hpp"

namespace fracas {

struct LogSummary {
  std::string room;
  std::string pack;
  std::string map;
  std::chrono::system_clock::time_point started;
  Ticks length{};
  bool complete = false;
};

// Quick enough for a list of logs: it doesn't load the pack.
[[nodiscard]] Result<LogSummary> summarise_log(const std::filesystem::path& path);

class Playback {
 public:
  struct DefeatMark {
    Tick tick;
    PlayerId fallen = PlayerId::none;
    PlayerId by = PlayerId::none;
  };

  struct ChatLine {
    Tick tick;
    std::string name;  // empty for the server
    std::string text;
  };

  struct Field {
    std::string name;
    std::string value;
  };

  // It reads through the log once, for the marks and the chat, and stands at the first tick.
  [[nodiscard]] static Result<Playback> open(const std::filesystem::path& path);

  Playback(Playback&& other) noexcept;
  Playback& operator=(Playback&& other) noexcept;
  ~Playback();

  const SharedPack& pack() const;
  MapId map() const;
  Tick first_tick() const;
  Tick last_tick() const;
  std::span<const DefeatMark> defeats() const;  // of players, in order
  // Sentences on what is torn, damaged or missing.
  std::span<const std::string> flaws() const;

  // Goes to any tick, clamped to the log; a tick that the log lacks moves on to the next that it
  // has, so carry on from `Scene::tick`. A move forward by up to a second brings the outcomes that
  // it passed. The scene's focus is on the `followed` player, or else stays where it last was.
  const Scene& seek(double tick, PlayerId followed = PlayerId::none);
  // For going backward: the last tick before the gap that `tick` lies in, or else `tick`.
  [[nodiscard]] double back_over_gap(double tick) const;

  // The rest is about the entry last sought.
  std::span<const Standing> standings() const;          // best first
  std::span<const ChatLine> chat() const;               // all that was said up to then
  std::string name_of(EntityId entity) const;           // empty if it goes by its kind
  std::vector<Field> fields_of(EntityId entity) const;  // empty if it isn't there
  // Empty while the match is re-simulated. Otherwise a sentence for the viewer to show, on why the
  // scene comes from the recorded view instead.
  const std::string& notice() const;

 private:
  struct State;
  explicit Playback(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace fracas
