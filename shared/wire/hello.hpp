// A client's first message.
#pragma once

#include <string>

#include "proto/wire.pb.h"
#include "shared/wire/limits.hpp"

namespace fracas {

// As it is, it asks for the server's rooms. The secret is a link's, for that room, or empty.
[[nodiscard]] inline proto::ClientMessage hello_message(const std::string& secret = {},
                                                        const std::string& room = {}) {
  proto::ClientMessage message;
  proto::Hello& hello = *message.mutable_hello();
  hello.set_protocol_version(protocol_version);
  if (!secret.empty()) {
    hello.mutable_pass()->set_secret(secret);
    hello.mutable_pass()->set_room(room);
  }
  return message;
}

}  // namespace fracas
