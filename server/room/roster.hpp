// Who is in a room and how they stand, as last told to everyone. One message serves all clients,
// and holds only what has changed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/appearance.hpp"
#include "shared/base/bytes.hpp"
#include "shared/base/ids.hpp"
#include "shared/wire/user_role.hpp"

namespace fracas {

class Roster {
 public:
  struct Entry {
    std::string name;
    std::uint64_t alias = 0;
    Team team = Team::none;
    bool bot = false;
    bool spectator = false;
    bool ready = false;
    UserRole role = UserRole::none;
    Appearance appearance;

    bool operator==(const Entry&) const = default;
  };
  struct Score {
    std::int32_t points = 0;
    std::int32_t defeats = 0;
    std::int32_t falls = 0;
    std::optional<int> ping_ms;
    Ticks best_time{};
    std::int32_t monsters = 0;  // of the defeats

    bool operator==(const Score&) const = default;
  };
  struct Line {
    PlayerId player = PlayerId::none;
    Entry entry;
    Score score;
  };
  // How much of a known player's line an update looks at.
  enum class Depth { entries, scores, pings };

  // Gives the message for everyone, or null if nothing has changed.
  SharedBytes update(std::vector<Line> lines, Depth depth);
  // For a newcomer.
  SharedBytes whole();

 private:
  std::vector<Line> lines_;  // in order of player
  SharedBytes whole_;
};

}  // namespace fracas
