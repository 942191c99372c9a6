// Who is in a match as its log goes by. Events and outcomes alone don't say who is a bot.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "shared/log/entry.hpp"
#include "shared/sim/event.hpp"

namespace fracas::replay {

// An outcome, with who played each of its parties at that moment, if that is a player.
struct StoryEvent : Outcome {
  std::optional<Controller> actor_controller;
  std::optional<Controller> target_controller;
  MapId map{};  // that has its zone
};

class Roster {
 public:
  struct Member {
    Party party;
    Controller controller = Controller::person;
  };

  // Moves on to the next entry, and gives its outcomes.
  [[nodiscard]] std::vector<StoryEvent> follow(const logfile::Entry& entry);

  // Null if there is none. Who has left is known until the next keyframe.
  const Member* find(PlayerId player) const;

 private:
  std::optional<Controller> controller_of(const Party& party) const;

  std::map<PlayerId, Member> members_;
};

[[nodiscard]] constexpr Controller controller_of(const logfile::PlayerRow& row) {
  return row.bot != 0 ? Controller::bot : Controller::person;
}

}  // namespace fracas::replay
