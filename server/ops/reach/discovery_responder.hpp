// Answers the games on the local network that ask who is there.
#pragma once

#include <functional>
#include <string>

#include "shared/reach/discovery.hpp"

namespace fracas {

class DiscoveryResponder {
 public:
  explicit DiscoveryResponder(UdpSocket socket) : socket_(std::move(socket)) {}

  // Call it a few times a second. `advert` gives a serialised `proto::Advert`.
  void answer_waiting(const std::function<std::string()>& advert);

 private:
  UdpSocket socket_;
  UdpReader reader_;
  UdpWriter writer_;
};

}  // namespace fracas
