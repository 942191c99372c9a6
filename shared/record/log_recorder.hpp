// Turns the steps of one match into blocks, with its views and keyframes where they fall due.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/log/encoder.hpp"
#include "shared/log/header.hpp"
#include "shared/record/personas.hpp"
#include "shared/record/recovery.hpp"
#include "shared/sim/step.hpp"

namespace fracas {

// Both count from tick 0, so that any two logs have them at the same ticks.
inline constexpr Ticks view_interval{6};
inline constexpr Ticks keyframe_interval = std::chrono::seconds{10};

// Chat goes with the next step, and this much of it is kept while a match stands still.
inline constexpr std::size_t max_waiting_chat = 256;

// For a log that begins now.
[[nodiscard]] logfile::Header header_for(const LogOrigin& origin, const Pack& pack, MapId map);

class LogRecorder {
 public:
  // It is shown each entry, just as a reader of the log would find it.
  using Observer = std::function<void(const logfile::Entry&)>;

  // Without a sink it makes no blocks.
  LogRecorder(SharedPack pack, logfile::Encoder::Sink sink, Observer observer = {});

  // The first call, and the first after any step was left out.
  void keyframe(logfile::Keyframe::Reason reason, const World& world, const Outcomes& opening = {});
  void step(std::span<const Event> events, const World& world, const Outcomes& outcomes);
  void chat(std::string_view name, std::string_view text);
  void dress(const Appearances& appearances) { personas_.dress(appearances); }
  void emote(PlayerId player, Emote emote) { personas_.emote(player, emote, entry_.tick); }
  void flush() {
    if (encoder_) encoder_->flush();
  }

 private:
  void add(std::span<const Event> events, const World& world, const Outcomes& outcomes);

  SharedPack pack_;
  std::optional<logfile::Encoder> encoder_;
  Observer observer_;
  logfile::Entry entry_{.rules_version = rules_version};
  std::vector<std::pair<std::string, std::string>> chat_;
  Personas personas_;
};

}  // namespace fracas
