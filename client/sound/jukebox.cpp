#include "client/sound/jukebox.hpp"

#include "proto/pack.pb.h"
#include "shared/base/diagnostics.hpp"
#include "shared/pack/music.hpp"
#include "shared/pack/pack.hpp"

namespace fracas {

std::string_view track_for(const Pack* pack) {
  if (!pack) return "menu";
  const auto* named = std::ranges::find(music_tracks, pack->message->music());
  if (named != music_tracks.end()) return *named;
  const Rules& rules = pack->rules;
  if (rules.teams > 0) return "teams";
  if (rules.players_fight) return "brawl";
  if (rules.goal == Goal::survive) return "co-op";
  return rules.goal == Goal::score || rules.goal == Goal::gather ? "calm" : "race";
}

void Jukebox::follow(const Pack* pack) {
  const std::string_view wanted = track_for(pack);
  if (!decoding_.valid()) {
    if (wanted == playing_) return;
    next_ = wanted;
    decoding_ = std::async(std::launch::async, read_track, next_);
  }
  const bool is_decoded = decoding_.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
  if (!is_decoded || mixer_.is_cross_fading()) return;
  SharedRecording track = decoding_.get();
  if (next_ != wanted) return;
  mixer_.play_music(std::move(track));
  playing_ = next_;
  diagnostic(Severity::debug, {}, "the music is [{}]", playing_);
}

}  // namespace fracas
