// The host's choice of mode, map, limits and bots, from within the game.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "client/link/link.hpp"
#include "client/screens/client.hpp"
#include "client/screens/match/page_exit.hpp"
#include "shared/catalogue/catalogue.hpp"

namespace fracas::screens {

class SetupPage {
 public:
  // It starts from what is being played.
  SetupPage(Client& client, const Link& link);

  [[nodiscard]] PageExit draw(Link& link);

 private:
  struct Choices {
    std::size_t mode = 0;  // 0 keeps it, and the modes count from 1
    std::size_t map = 0;   // 0 plays them in turn, or keeps the map along with the mode
    // Nothing for the mode's own, and 0 for none.
    std::optional<int> score_limit;
    std::optional<int> seconds;
    int bots = 0;
    std::size_t bot_level = 0;
    bool monsters = true;
  };

  const BuiltInPack& mode() const { return modes_[choices_.mode]; }
  void draw_course();
  void draw_rules();
  void send(Link& link, bool now) const;

  Client& client_;
  std::vector<BuiltInPack> modes_;  // after the one that is being played
  Choices before_;
  Choices choices_;
};

}  // namespace fracas::screens
