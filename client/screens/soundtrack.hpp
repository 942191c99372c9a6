// What the window plays besides a match's own sounds.
#pragma once

#include "client/screens/client.hpp"

namespace fracas::screens {

class Soundtrack {
 public:
  explicit Soundtrack(Client& client) : client_(client) {}

  // Many times a second.
  void follow(const Screen& screen);

 private:
  Client& client_;
  int volume_ = -1;
};

}  // namespace fracas::screens
