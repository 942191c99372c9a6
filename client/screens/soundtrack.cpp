#include "client/screens/soundtrack.hpp"

#include <utility>

namespace fracas::screens {

void Soundtrack::follow(const Screen& /*screen*/) {
  if (std::exchange(volume_, client_.settings->volume) != client_.settings->volume) {
    client_.speaker.set_volume(static_cast<float>(volume_) / 100);
  }
}

}  // namespace fracas::screens
