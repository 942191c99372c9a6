// What every part of the view reads while it draws one frame.
#pragma once

#include "client/view/animator.hpp"
#include "client/view/camera.hpp"
#include "client/view/pack_art.hpp"
#include "client/view/viewer.hpp"

namespace fracas::view {

struct FrameContext {
  const Pack& pack;
  const PackArt& art;
  const Scene& scene;
  const Viewer& viewer;
  const Animator& animator;
  Viewport viewport;
  // In ticks. Unlike the scene's tick, it never runs backward.
  double now = 0;
  // Who is played or followed, and their character while it is in play.
  PlayerId subject = PlayerId::none;
  const AnimatedEntity* hero = nullptr;
  // From 0 to 1. In a crowd, what others do is toned down so that one can follow one's own fight.
  float crowding = 0;
  Spot window;
  // Pixels of the screen to one of the interface, which is laid out for 1280 x 720.
  float unit = 1;

  const Map& map() const { return pack[scene.match.map]; }
  bool is_subject(PlayerId player) const { return player != PlayerId::none && player == subject; }
  bool involves_subject(const Outcome& outcome) const {
    return is_subject(outcome.actor.player) || is_subject(outcome.target.player);
  }
  bool is_over() const { return scene.match.verdict != Verdict::undecided; }
  // Null if the player is not listed.
  const Standing* standing_of(PlayerId player) const {
    const auto found = std::ranges::find(viewer.standings, player, &Standing::player);
    return found == viewer.standings.end() ? nullptr : &*found;
  }
};

// A player's or team's colour, else the kind's.
[[nodiscard]] sf::Color colour_of(const FrameContext& frame, const Party& party);
[[nodiscard]] sf::Color colour_of(const FrameContext& frame, const EntityState& state);

}  // namespace fracas::view
