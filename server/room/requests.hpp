// What a client asks for on its stream: one handler for each message.
#pragma once

#include <string_view>

#include "server/room/called_vote.hpp"
#include "server/room/expressions.hpp"

namespace fracas {

namespace proto {
class Request;
}

class RequestHandler {
 public:
  RequestHandler(RoomContext& room, Seats& seats, MatchCycle& cycle, Chat& chat,
                 Expressions& expressions, CalledVote& vote, LogDownloads& logs)
      : room_(room),
        seats_(seats),
        cycle_(cycle),
        chat_(chat),
        expressions_(expressions),
        vote_(vote),
        logs_(logs) {}

  // A serialised `proto::ClientMessage`. The seat may be gone afterwards.
  void handle(Seat& seat, std::string_view bytes);

 private:
  void handle(Seat& seat, const proto::Request& request);

  RoomContext& room_;
  Seats& seats_;
  MatchCycle& cycle_;
  Chat& chat_;
  Expressions& expressions_;
  CalledVote& vote_;
  LogDownloads& logs_;
};

}  // namespace fracas
