// The client's copy of the room's roster.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "client/scene/scene.hpp"

namespace fracas {

namespace proto {
class Roster;
}

class Scoreboard {
 public:
  void apply(const proto::Roster& roster);
  // Snapshots know the own score sooner than the roster does.
  void correct(const Player& own);

  const std::vector<Standing>& standings() const { return standings_; }
  const std::vector<Standing>& spectators() const { return spectators_; }
  // Null, or empty, if the roster has yet to say.
  const Standing* find(PlayerId player) const;
  std::string name_of(PlayerId player) const;

 private:
  struct Member {
    Standing standing;
    bool spectator = false;
  };

  void publish();

  std::map<PlayerId, Member> members_;
  std::vector<Standing> standings_;
  std::vector<Standing> spectators_;
};

}  // namespace fracas
