// One message to a server or a hub, and its answer.
#pragma once

#include "client/connection/approach.hpp"
#include "client/connection/network.hpp"

namespace fracas {

// It shows a throw-away identity, and remembers no key.
class Exchange {
 public:
  Exchange(Network& network, Destination destination, std::string request)
      : network_(network), destination_(std::move(destination)), request_(std::move(request)) {}
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;

  // Call it each frame. Empty until there is an answer, a failure or a time-out.
  const std::optional<Result<std::string>>& update(Instant now);
  // Of the way to the other end and back, once it has answered.
  Duration round_trip() const { return round_trip_; }

 private:
  void ask(const Arrival& arrival);

  Network& network_;
  Destination destination_;
  std::string request_;
  std::optional<Approach> approach_;
  std::shared_ptr<Stream> stream_;
  Instant asked_at_;
  Duration round_trip_{};
  std::optional<Result<std::string>> answer_;
};

}  // namespace fracas
