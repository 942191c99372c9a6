#include "shared/reach/relay_claim.hpp"

namespace fracas {

std::optional<std::string> RelayClaim::due(Instant now) {
  constexpr Duration quick_interval = std::chrono::milliseconds{200};
  if (now < next_at_) return std::nullopt;
  const bool hurries = !is_verified_ && quick_tries_left_ > 0;
  if (hurries) --quick_tries_left_;
  next_at_ = now + (hurries ? quick_interval : claim_interval);
  return datagram_of(claim_);
}

void RelayClaim::hear(const PathNote& note) {
  if (note.kind != PathNote::Kind::answer || note.ticket != claim_.ticket) return;
  public_address_ = note.seen;
  is_verified_ = std::exchange(claim_.cookie, note.cookie) == note.cookie;
  if (!is_verified_) next_at_ = {};
}

}  // namespace fracas
