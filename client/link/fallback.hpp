// Chooses between UDP and the stream, by what arrives rather than by why it doesn't.
#pragma once

#include <algorithm>

#include "shared/base/time.hpp"

namespace fracas {

class Fallback {
 public:
  bool wants_stream() const { return wants_stream_; }

  // A datagram has shown that UDP works both ways, or there is no reason yet to expect one.
  void trust(Instant now) { trusted_at_ = now; }

  void check(Instant now) {
    if (wants_stream_ || now - trusted_at_ < patience) return;
    wants_stream_ = true;
    probes_ = 0;
    // A path that passes probes and then drops snapshots has to prove itself for longer.
    const bool relapsed = returned_ && now - probed_at_ < relapse_time;
    probes_needed_ = relapsed ? std::min(probes_needed_ * 2, most_probes) : fewest_probes;
  }

  void note_probe(Instant now) {
    if (!wants_stream_) return;
    probes_ = now - probed_at_ <= patience ? probes_ + 1 : 1;
    probed_at_ = now;
    if (probes_ < probes_needed_) return;
    wants_stream_ = false;
    returned_ = true;
    trust(now);
  }

 private:
  static constexpr std::chrono::seconds patience{1};
  static constexpr std::chrono::seconds relapse_time{5};
  static constexpr int fewest_probes = 3;
  static constexpr int most_probes = 48;

  bool wants_stream_ = false;
  bool returned_ = false;
  Instant trusted_at_;
  Instant probed_at_;
  int probes_ = 0;
  int probes_needed_ = fewest_probes;
};

}  // namespace fracas
