// The emotes that a room has told of, for as long as they show.
#pragma once

#include <map>
#include <vector>

#include "client/link/scoreboard.hpp"

namespace fracas {

namespace proto {
class Emotes;
}

class EmoteBoard {
 public:
  // Only those of players whom the scoreboard lists, which bounds them.
  void take(const proto::Emotes& emotes, const Scoreboard& scoreboard, Instant now);
  // By the clock and not by the match, so that none outstays a pause.
  [[nodiscard]] std::vector<Bubble> bubbles(Instant now) const;

 private:
  struct Shown {
    Emote emote = Emote::none;
    Instant since;
  };

  std::map<PlayerId, Shown> shown_;
};

}  // namespace fracas
