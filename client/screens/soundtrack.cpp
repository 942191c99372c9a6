#include "client/screens/soundtrack.hpp"

namespace fracas::screens {

void Soundtrack::follow(const Screen& screen) {
  Speaker& speaker = client_.speaker;
  if (!menu_sounds_) menu_sounds_.emplace(speaker);
  const Volume volume{client_.settings->volume, client_.settings->music_volume};
  speaker.set_volume(volume);
  // Music that nobody hears is not worth decoding.
  if (speaker.has_device() && volume.all > 0 && volume.music > 0) jukebox_.follow(screen.pack());
}

void Soundtrack::take(Press press, const Screen& screen) {
  if (!press.down) return;
  // Screens take these presses themselves, so ImGui never sees them.
  if (screen.shows_widgets() && goes_back(press.control)) {
    client_.speaker.play(GameSound::back);
  } else if (opens_menu(press.control)) {
    client_.speaker.play(GameSound::press);
  }
}

}  // namespace fracas::screens
