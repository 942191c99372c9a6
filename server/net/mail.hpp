// What passes between the thread that serves the streams and a room.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "server/room/room.hpp"
#include "shared/transport/framing.hpp"

namespace fracas {

struct ToRoom {
  struct Application {
    Applicant applicant;
    std::optional<Refusal> unless_kept;  // what to say if no place is being kept for them
  };
  struct Message {
    std::string bytes;
    Instant arrived = std::chrono::steady_clock::now();
  };
  struct StreamClosed {};

  ConnectionId from = ConnectionId::none;
  std::variant<Application, Message, StreamClosed> content;
};

struct ToStream {
  struct Message {
    SharedBytes bytes;
  };
  struct Snapshot {
    SharedBytes bytes;
  };
  struct Close {};

  ConnectionId to = ConnectionId::none;
  std::variant<Message, Snapshot, Refusal, Close> content;
};

// Takes a tick's worth at once, from any thread.
using MailSink = std::function<void(std::vector<ToStream>)>;

}  // namespace fracas
