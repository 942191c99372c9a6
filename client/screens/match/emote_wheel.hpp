// The wheel of emotes: hold its control, point with the mouse, a stick or the directions, let go.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <SFML/System/Vector2.hpp>

#include "client/screens/input/bindings.hpp"
#include "shared/base/appearance.hpp"
#include "shared/base/time.hpp"

namespace fracas::screens {

struct Client;

class EmoteWheel {
 public:
  bool is_open() const { return opener_.has_value(); }
  Emote choice() const { return choice_; }

  // Whether it used the press up. While it is open it takes new directions, and those that were
  // held before go on moving the character.
  bool press(Control control, Action action);
  // Gives the choice if this closes the wheel, and else `none`.
  [[nodiscard]] Emote release(Control control);
  void close() { *this = {}; }

  // From the wheel's centre, in its radii. Near the centre it chooses nothing.
  void point(sf::Vector2f offset);
  // A stick that springs back leaves the choice as it was.
  void advance(Instant now, std::optional<sf::Vector2f> tilt);

  // It opens around the pointer, and follows that once it has moved.
  void draw(Client& client);

 private:
  Emote steered() const;

  std::optional<Control> opener_;
  Emote choice_ = Emote::none;
  std::vector<std::pair<Control, Action>> directions_;
  Instant now_;
  std::optional<Instant> released_at_;  // one of the directions
  std::optional<sf::Vector2f> centre_;
  std::optional<sf::Vector2f> resting_pointer_;
};

}  // namespace fracas::screens
