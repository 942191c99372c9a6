// Tries all ways to a destination together, and takes the best that answers.
#pragma once

#include <list>

#include "shared/reach/hub_protocol.hpp"

namespace fracas {

struct Arrival {
  OpenStream open;
  std::optional<Ticket> relay_end;  // if the stream goes through a hub
};

// With an invite, whoever answers with another key is shown nothing, not even the player's own.
class Approach {
 public:
  Approach(Loop& loop, const TlsContext& tls, const Destination& destination, Instant now);

  // Call it after polling the loop, until it returns something.
  [[nodiscard]] std::optional<Result<Arrival>> advance(Instant now);

 private:
  struct Way {
    ServerAddress address;
    std::optional<Preamble> preamble;  // a hub's
    Instant next_try_at;
    std::optional<Dial> dial;
    std::optional<Error> failure;  // the last
  };

  std::optional<Arrival> advance(Way& way, Instant now);
  Error failure() const;

  Loop& loop_;
  TlsContext tls_;
  std::list<Way> ways_;  // a hub comes last
  Instant began_at_;
};

}  // namespace fracas
