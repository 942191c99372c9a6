// How a match ended, gathered as its log goes by.
#pragma once

#include <optional>

#include "shared/log/entry.hpp"
#include "shared/sim/ending.hpp"

namespace fracas::replay {

struct MatchOutline {
  std::optional<Outcome> end;
  std::optional<MatchEnding> ending;  // none while it goes on
  // Release 0.1.0 gave a verdict to a match that was aborted or abandoned, and didn't say which.
  bool was_cut_off_with_a_verdict = false;

  void follow(const logfile::Entry& entry);
  // Of a player in the first view that follows the end.
  bool is_winner(const logfile::PlayerRow& player) const;
};

inline constexpr std::string_view cut_off_notice =
    "Logs of release 0.1.0 don't say if a match was aborted or abandoned, so a match that was "
    "stopped early counts as decided.";

}  // namespace fracas::replay
