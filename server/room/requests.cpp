#include "server/room/requests.hpp"

#include "proto/parse.hpp"
#include "proto/wire.pb.h"

namespace fracas {
namespace {

constexpr Rate request_rate{10, std::chrono::seconds{10}};
constexpr Rate command_rate{20, std::chrono::seconds{10}};

}  // namespace

void RequestHandler::handle(Seat& seat, std::string_view bytes) {
  ClientStream& stream = seat.channel()->stream();
  proto::ClientMessage message;
  if (bytes.size() > max_client_message_bytes || !stream.count_message() ||
      !parse(bytes, message)) {
    diagnostic_rarely(Severity::warning, room_.about(seat.name()),
                      "sent a bad message, or too many");
    seats_.free(seat, Refusal{RefusalReason::bad_message});
    return;
  }
  seats_.note_heard(seat);
  if (message.has_chat() || message.has_request() || message.has_admin()) seat.idle.touch();
  switch (message.message_case()) {
    case proto::ClientMessage::kDatagram:
      seats_.receive_packet(seat, message.datagram(), std::nullopt);
      break;
    case proto::ClientMessage::kReady:
      if (stream.confirm_pack(message.ready())) seats_.note_change();
      break;
    case proto::ClientMessage::kFetch:
      stream.confirm(message.fetch());
      break;
    case proto::ClientMessage::kChat:
      chat_.say(seat, message.chat().text(), message.chat().team_only());
      break;
    case proto::ClientMessage::kRequest:
      handle(seat, message.request());
      break;
    case proto::ClientMessage::kAdmin:
      if (seat.command_limiter.take(command_rate, room_.clock.now())) {
        room_.observer.command_given(seat.visitor(), stream.connection(), message.admin());
      } else {
        seats_.warn(seat, "Wait a moment and try again.");
      }
      break;
    default:  // from a later release
      break;
  }
}

void RequestHandler::handle(Seat& seat, const proto::Request& request) {
  // The first few cost nothing, and a client that is leaving or pausing must not be left waiting.
  if (request.has_leave()) {
    seats_.free(seat, std::nullopt);
  } else if (request.has_pause()) {
    cycle_.pause_for_menu(request.pause() && seats_.size() == 1);
  } else if (request.has_vote()) {
    cycle_.playlist().vote(seat, request.vote());
  } else if (request.has_answer()) {
    vote_.answer(seat, request.answer());
  } else if (request.has_log()) {
    logs_.request(seat);
  } else if (request.has_take_over()) {
    seats_.take_over(seat, PlayerId{request.take_over()});
  } else if (request.has_appearance()) {
    expressions_.dress(seat, appearance_from(request.appearance()));
  } else if (request.has_emote()) {
    expressions_.emote(seat, emote_from(request.emote()));
  } else if (!seat.request_limiter.take(request_rate, room_.clock.now())) {
    seats_.warn(seat, "Wait a moment and try again.");
  } else if (request.has_ready()) {
    seat.is_ready = request.ready() && cycle_.phase() != Phase::playing;
    seats_.note_change();
  } else if (request.has_call_vote()) {
    const proto::Proposal& proposal = request.call_vote();
    if (proposal.kind() != proto::Proposal::NONE && proto::Proposal::Kind_IsValid(proposal.kind()))
      vote_.call(seat, static_cast<Proposal>(proposal.kind()), PlayerId{proposal.player()});
  } else if (request.has_team()) {
    cycle_.lineup().request_team(seat, static_cast<Team>(request.team()));
  } else if (request.has_spectate() && !seats_.set_spectating(seat, request.spectate())) {
    seats_.warn(seat, request.spectate() ? "There is no place for another spectator."
                                         : "The room is full.");
  }
}

}  // namespace fracas
