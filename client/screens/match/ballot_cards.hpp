// The vote on the next match: a card for each choice, with its mode's picture and a sketch of its
// map.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include <SFML/Graphics/Texture.hpp>

#include "client/link/link.hpp"
#include "client/screens/client.hpp"
#include "client/screens/gui/text.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/wire/limits.hpp"

namespace fracas::screens {

class BallotCards {
 public:
  explicit BallotCards(Client& client) : client_(client) {}

  void draw(Link& link);
  void forget_vote() { vote_.reset(); }

 private:
  struct SketchPicture {
    std::vector<Ground> cells;  // that it shows
    sf::Texture texture;
  };

  void draw_pictures(Rect area, Rect inset, const BallotChoice& choice, SketchPicture& sketch);

  Client& client_;
  std::vector<BuiltInPack> modes_ = built_in_packs();
  std::array<SketchPicture, max_ballot_choices> sketches_;
  std::optional<std::size_t> vote_;
  bool vote_counted_ = false;
};

}  // namespace fracas::screens
