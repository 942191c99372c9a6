#include "server/ops/admin/desk.hpp"

#include "proto/admin.pb.h"
#include "proto/parse.hpp"
#include "server/ops/admin/answer.hpp"
#include "server/ops/admin/permission.hpp"
#include "server/ops/admin/replies.hpp"
#include "server/ops/serve/server.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {

void AdminDesk::take_from_afar(const Visitor& sender, const std::string& request,
                               const Responder& respond) {
  if (!queue({Caller::Way::remote, sender}, request, respond))
    respond(failure_reply({"the server is too busy"}), true);
}

void AdminDesk::take_from_game(const Visitor& sender, const std::string& room,
                               ConnectionId connection, const std::string& request) {
  queue({Caller::Way::game, sender, room}, request,
        [this, room, connection](const std::string& reply, bool /*is_last*/) {
          const bool fits = reply.size() < max_server_message_bytes / 2;
          return server_->host().with_room(room, [&](Room& open) {
            open.answer_command(
                connection, fits ? reply : failure_reply({"the reply is too long for the game"}));
          });
        });
}

void AdminDesk::take_vote(const Visitor& target, const std::string& room) {
  AdminRequest request;
  request.set_command(AdminRequest::BAN);
  request.set_subject(to_hex(target.identity));
  request.set_room(room);
  request.set_reason("voted out");
  request.set_seconds(std::chrono::seconds{vote_ban_time}.count());
  request.set_with_own_address(true);
  loop_.post([this, room, bytes = request.SerializeAsString()] {
    answer({.way = Caller::Way::vote, .room = room}, bytes,
           [](const std::string&, bool) { return true; });
  });
}

bool AdminDesk::queue(const Caller& caller, const std::string& request, const Responder& respond) {
  if (waiting_ >= most_waiting_commands) return false;
  ++waiting_;
  loop_.post([this, caller, request, respond] {
    --waiting_;
    answer(caller, request, respond);
  });
  return true;
}

void AdminDesk::answer(const Caller& caller, const Result<std::string>& bytes,
                       const Responder& respond) {
  AdminRequest request;
  const Result<> allowed = bytes.and_then([&](const std::string& whole) -> Result<> {
    if (!parse(whole, request)) return fail("that is no admin request");
    return check_permission(*server_, caller, request);
  });
  // A script would pass on a link that lacks a way in. The game asks again by itself.
  if (allowed && request.command() == AdminRequest::INVITE && caller.way != Caller::Way::game &&
      !server_->reach().is_settled()) {
    constexpr std::chrono::milliseconds pause{50};
    loop_.after(pause, [this, caller, bytes, respond] { answer(caller, bytes, respond); });
    return;
  }
  Result<AdminReply> reply =
      allowed.and_then([&] { return answer_admin(*server_, caller, request); });
  if (reply && request.command() == AdminRequest::WATCH) {
    const auto check = [this, caller, request] {
      return check_permission(*server_, caller, request);
    };
    const Result<> added = feed_.add_watcher(request.room(), check, respond);
    if (added) return;
    reply = fail(added.error());
  }
  if (request.command() == AdminRequest::GRANT || request.command() == AdminRequest::REVOKE)
    feed_.review_watchers();
  if (reply) withhold_secrets(*server_, caller, *reply);
  respond(reply ? reply->SerializeAsString() : failure_reply(reply.error()), true);
}

}  // namespace fracas
