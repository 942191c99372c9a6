// What a room tells the event log. No call blocks or fails: a disk's troubles are not the room's.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "shared/record/personas.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

// Records one match after another, each from `begin` or `resume` to `finish` or `suspend`. One
// thread at a time calls it.
class Recorder {
 public:
  Recorder() = default;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  virtual ~Recorder() = default;

  // Starts a new log at `world`, which may be at any tick. `opening` is what appeared in it.
  virtual void begin(const SharedPack& pack, const World& world, const Outcomes& opening) = 0;

  // Appends a segment to the log that `world` was recovered from.
  virtual void resume(const SharedPack& pack, const World& world) = 0;

  // After every step: its events, the world that it left and its outcomes.
  virtual void record(std::span<const Event> events, const World& world,
                      const Outcomes& outcomes) = 0;

  // A line that the whole room saw; team chat is never logged. The server has an empty name.
  virtual void chat(std::string_view name, std::string_view text) = 0;

  // How all people look from now on, in this match and the next.
  virtual void dress(const Appearances& /*appearances*/) {}
  // It goes with the next step.
  virtual void emote(PlayerId /*player*/, Emote /*emote*/) {}

  // Call it when steps stop for a while, so that the last few don't wait for the next.
  virtual void flush() = 0;

  // Closes the log for good.
  virtual void finish(const World& world) = 0;

  // Closes it so that the next start of the server carries on with nothing lost.
  virtual void suspend(const World& world) = 0;

  // The file of the match that was last begun or resumed.
  virtual std::filesystem::path path() const = 0;
};

// For a room that keeps no log.
class NoRecorder : public Recorder {
 public:
  void begin(const SharedPack& /*pack*/, const World& /*world*/,
             const Outcomes& /*opening*/) override {}
  void resume(const SharedPack& /*pack*/, const World& /*world*/) override {}
  void record(std::span<const Event> /*events*/, const World& /*world*/,
              const Outcomes& /*outcomes*/) override {}
  void chat(std::string_view /*name*/, std::string_view /*text*/) override {}
  void flush() override {}
  void finish(const World& /*world*/) override {}
  void suspend(const World& /*world*/) override {}
  std::filesystem::path path() const override { return {}; }
};

}  // namespace fracas
