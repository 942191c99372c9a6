// What every part of the view reads while it draws one frame.
#pragma once

#include <string_view>

#include "client/view/camera.hpp"
#include "client/view/cast.hpp"
#include "client/view/pack_art.hpp"
#include "client/view/viewer.hpp"

namespace fracas::view {

struct Frame {
  const Pack& pack;
  const PackArt& art;
  const Scene& scene;
  const Viewer& viewer;
  const Cast& cast;
  Lens lens;
  // In ticks. Unlike the scene's tick, it never runs backward.
  double now = 0;
  // Who is played or followed, and their character while it is in play.
  PlayerId subject = PlayerId::none;
  const Actor* hero = nullptr;
  // From 0 to 1. In a crowd, what others do is toned down so that one can follow one's own fight.
  float crowding = 0;
  Spot window;
  // Pixels of the screen to one of the interface, which is laid out for 1280 x 720.
  float unit = 1;

  const Map& map() const { return pack[scene.match.map]; }
  bool is_subject(PlayerId player) const { return player != PlayerId::none && player == subject; }
  bool is_over() const { return scene.match.verdict != Verdict::undecided; }
  // Null if the player is not listed.
  const Standing* standing_of(PlayerId player) const {
    const auto found = std::ranges::find(viewer.standings, player, &Standing::player);
    return found == viewer.standings.end() ? nullptr : &*found;
  }
};

// A player's or team's colour, else the kind's.
[[nodiscard]] sf::Color colour_of(const Frame& frame, const Party& party);
[[nodiscard]] sf::Color colour_of(const Frame& frame, const Figure& figure);

}  // namespace fracas::view
