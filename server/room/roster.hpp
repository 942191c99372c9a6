// Who is in a room and how they stand, as last told to everyone. One message serves all clients,
// and holds only what has changed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/ids.hpp"

namespace fracas {

using SharedMessage = std::shared_ptr<const std::string>;

class Roster {
 public:
  struct Entry {
    std::string name;
    Team team = Team::none;
    bool bot = false;
    bool spectator = false;

    bool operator==(const Entry&) const = default;
  };
  struct Tally {
    std::int32_t score = 0;
    std::int32_t defeats = 0;
    std::int32_t falls = 0;
    std::optional<int> ping_ms;

    bool operator==(const Tally&) const = default;
  };
  struct Line {
    PlayerId player = PlayerId::none;
    Entry entry;
    Tally tally;
  };
  // How much of a known player's line an update looks at.
  enum class Depth { entries, scores, pings };

  // Gives the message for everyone, or null if nothing has changed.
  SharedMessage update(std::vector<Line> lines, Depth depth);
  // For a newcomer.
  SharedMessage whole();

 private:
  std::vector<Line> lines_;  // in order of player
  SharedMessage whole_;
};

}  // namespace fracas
