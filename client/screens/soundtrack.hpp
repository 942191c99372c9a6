// What the window plays besides a match's own sounds.
#pragma once

#include <optional>

#include "client/screens/client.hpp"
#include "client/screens/menu_sounds.hpp"
#include "client/sound/jukebox.hpp"

namespace fracas::screens {

class Soundtrack {
 public:
  explicit Soundtrack(Client& client) : client_(client) {}

  // Many times a second, once there is a `Gui`.
  void follow(const Screen& screen);
  // Before the screen takes it.
  void take(Press press, const Screen& screen);

 private:
  Client& client_;
  Jukebox jukebox_{client_.speaker};
  std::optional<MenuSounds> menu_sounds_;
};

}  // namespace fracas::screens
