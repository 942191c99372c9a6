#include "client/connection/approach.hpp"

#include <algorithm>

#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

// So that a game on the same network costs the hub nothing.
constexpr std::chrono::milliseconds head_start_of_addresses{150};
// How long a hub that has answered waits for an address that is about to.
constexpr std::chrono::milliseconds longest_wait_for_address{1500};
// A way that fails at once is tried again while others take their time to.
constexpr std::chrono::milliseconds pause_between_tries{750};

}  // namespace

Approach::Approach(Loop& loop, const TlsContext& tls, const Destination& destination, Instant now)
    : loop_(loop), tls_(tls), began_at_(now) {
  const auto* invite = std::get_if<Invite>(&destination);
  if (!invite) {
    ways_.emplace_back().address = std::get<ServerAddress>(destination);
    return;
  }
  tls_ = tls.pinned_to(invite->server.key);
  for (const ServerAddress& address : invite->addresses) ways_.emplace_back().address = address;
  if (!invite->hub) return;
  Way& way = ways_.emplace_back();
  way.address = *invite->hub;
  way.preamble = call_through(*invite->hub, invite->server);
  if (!invite->addresses.empty()) way.next_try_at = now + head_start_of_addresses;
}

std::optional<Result<Arrival>> Approach::advance(Instant now) {
  bool address_is_near = false;
  for (Way& way : ways_) {
    const std::optional<Arrival> arrival = advance(way, now);
    const bool waits =
        way.preamble && address_is_near && now - began_at_ < longest_wait_for_address;
    if (arrival && waits) return std::nullopt;
    if (arrival) return *arrival;
    address_is_near |= way.dial && way.dial->is_shaking_hands();
  }
  if (std::ranges::all_of(ways_, [](const Way& way) { return way.failure.has_value(); }))
    return fail(failure());
  return std::nullopt;
}

std::optional<Arrival> Approach::advance(Way& way, Instant now) {
  if (now < way.next_try_at) return std::nullopt;
  if (!way.dial)
    way.dial.emplace(loop_, tls_, way.address, max_server_message_bytes, now, way.preamble);
  const auto answer = way.dial->advance(now);
  if (!answer) return std::nullopt;
  if (*answer) {
    return Arrival{**answer, way.preamble ? std::optional{ticket_in((*answer)->preamble_reply)}
                                          : std::nullopt};
  }
  way.dial.reset();
  way.failure = answer->error();
  way.next_try_at = now + pause_between_tries;
  return std::nullopt;
}

Error Approach::failure() const {
  if (ways_.size() == 1) return *ways_.front().failure;
  if (ways_.back().preamble)
    return {"none of the game's addresses answers, and " + ways_.back().failure->message};
  return {
      "none of the game's addresses answers. It may be over, or its host has yet to let friends "
      "outside in"};
}

}  // namespace fracas
