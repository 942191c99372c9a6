// The player's own statistics, mode by mode.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "client/screens/client.hpp"

namespace fracas::screens {

// A figure under its label.
struct Tile {
  std::string label;
  std::string value;
  bool shines = false;
};

// In a row that fills the line.
void draw_tiles(std::span<const Tile> tiles);
// Such as "43%", or a dash for no attack.
[[nodiscard]] std::string accuracy_text(int hits, int attacks);

class StatisticsPage {
 public:
  explicit StatisticsPage(Client& client);

  // False when the player leaves.
  bool draw() const;

 private:
  struct Mode {
    std::string title;
    Totals totals;
  };

  std::vector<Mode> modes_;  // the longest played first
  Totals all_;
};

}  // namespace fracas::screens
