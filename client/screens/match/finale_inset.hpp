// The final blow, replayed in a close-up among the results.
#pragma once

#include <SFML/Graphics/RenderTexture.hpp>

#include "client/replay/finale_playback.hpp"
#include "client/screens/client.hpp"
#include "client/screens/gui/text.hpp"
#include "client/view/match_view.hpp"

namespace fracas::screens {

class FinaleInset {
 public:
  FinaleInset(const SharedPack& pack, Finale finale)
      : pack_(pack), playback_(pack, std::move(finale)), view_(pack, nullptr) {}

  void draw(Client& client, Rect area, std::span<const Standing> standings, Duration elapsed);

 private:
  SharedPack pack_;
  FinalePlayback playback_;
  MatchView view_;
  sf::RenderTexture picture_;  // of the whole view, of which the inset shows a part
};

}  // namespace fracas::screens
