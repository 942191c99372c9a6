// Who gives an admin command, and from where.
#pragma once

#include <string>

#include "server/room/ports.hpp"

namespace fracas {

namespace proto::admin {
class Request;
class Reply;
}  // namespace proto::admin

using AdminRequest = proto::admin::Request;
using AdminReply = proto::admin::Reply;

struct Caller {
  enum class Way {
    socket,  // which only the server's own user can open
    remote,
    game,
    vote,  // of a room's people, which has a moderator's powers
  };

  Way way = Way::socket;
  Visitor person;    // from afar or in a game; from afar they have no name
  std::string room;  // of that game or vote

  bool is_person() const { return way == Way::remote || way == Way::game; }
};

}  // namespace fracas
