// What people show of themselves, on its way into a log's views.
#pragma once

#include <vector>

#include "shared/base/appearance.hpp"
#include "shared/base/time.hpp"

namespace fracas {

namespace logfile {
struct View;
}

struct ChosenAppearance {
  PlayerId id = PlayerId::none;
  Appearance appearance;
};
using Appearances = std::vector<ChosenAppearance>;  // in order of player

class Personas {
 public:
  void dress(const Appearances& appearances);
  // Only for somebody who was dressed.
  void emote(PlayerId player, Emote emote, Tick tick);
  void add_to(logfile::View& view) const;

 private:
  struct Person {
    PlayerId id = PlayerId::none;
    Appearance appearance;
    Emote emote = Emote::none;
    Tick emoted_at;
  };

  std::vector<Person> people_;  // in order of player
};

// Completes a view that was made from a world.
void copy_personas(const logfile::View& recorded, logfile::View& view);

}  // namespace fracas
