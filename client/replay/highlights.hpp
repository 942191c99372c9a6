// The parts of a match that are worth a second look, found from its outcomes alone.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "client/scene/streak.hpp"
#include "shared/log/entry.hpp"
#include "shared/pack/pack.hpp"
#include "shared/record/excerpt.hpp"

namespace fracas {

inline constexpr std::size_t max_highlights = 1 << 16;

struct Highlight {
  enum class Type {
    streak,
    winning_blow,  // with the streak that it ended
    finish,        // the end of a match that no defeat decided
  };

  Type type = Type::streak;
  TickRange ticks;  // from its first defeat to its last
  PlayerId player = PlayerId::none;
  std::string name;
  int rivals = 0;  // defeated
  int monsters = 0;
};

// Such as "Ada defeats 3 rivals".
[[nodiscard]] std::string describe(const Highlight& highlight);

// With a run-up and an aftermath, within the log's ticks.
[[nodiscard]] TickRange clip_of(const Highlight& highlight, TickRange log);

// That player's best if they have any, and else anybody's. Null if there is none.
[[nodiscard]] const Highlight* best_of(std::span<const Highlight> highlights,
                                       PlayerId player = PlayerId::none);

class HighlightFinder {
 public:
  explicit HighlightFinder(const Pack& pack) : pack_(pack) {}

  // Each entry of a log, in order.
  void take(const logfile::Entry& entry);
  // In the order in which they begin.
  [[nodiscard]] std::vector<Highlight> finish() &&;

 private:
  using Streaks = std::map<PlayerId, Highlight>;

  void take_defeat(const logfile::Entry& entry, const logfile::OutcomeRow& defeat);
  void take_end(const logfile::Entry& entry, const logfile::OutcomeRow& end);
  Streaks::iterator close(Streaks::iterator streak);

  const Pack& pack_;
  Streaks open_;
  std::vector<Highlight> found_;
  bool has_ended_ = false;
};

}  // namespace fracas
