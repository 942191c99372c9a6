// The part of a link that sends what its player asks for.
#include "client/link/link.hpp"
#include "proto/admin.pb.h"
#include "proto/wire.pb.h"
#include "shared/wire/names.hpp"

namespace fracas {

void Link::request(const std::function<void(proto::Request&)>& fill) {
  proto::ClientMessage message;
  fill(*message.mutable_request());
  stream_.send(message);
}

void Link::chat(std::string_view text, bool team_only) {
  const std::string line = visible_line(text);
  if (line.empty()) return;
  if (!stream_.is_open()) chat_.add({.text = "Not sent, as the connection is down: " + line}, now_);
  proto::ClientMessage message;
  message.mutable_chat()->set_text(line);
  message.mutable_chat()->set_team_only(team_only);
  stream_.send(message);
}

void Link::emote(Emote emote) {
  request([&](auto& fields) { fields.set_emote(static_cast<std::uint32_t>(emote)); });
}

void Link::dress(Appearance appearance) {
  settings_.appearance = appearance;
  if (!stream_.is_open() || std::exchange(told_appearance_, appearance) == appearance) return;
  request([&](auto& fields) { fields.set_appearance(code_of(appearance)); });
}

void Link::spectate(bool watching) {
  settings_.spectate = watching;
  seat_.may_choose = false;
  request([&](auto& fields) { fields.set_spectate(watching); });
}

void Link::set_ready(bool ready) {
  wants_ready_ = ready;
  request([&](auto& fields) { fields.set_ready(ready); });
}

void Link::call_vote(Proposal proposal, PlayerId target) {
  request([&](auto& fields) {
    fields.mutable_call_vote()->set_kind(static_cast<proto::Proposal::Kind>(proposal));
    fields.mutable_call_vote()->set_player(number_of(target));
  });
}

void Link::answer_vote(bool yes) {
  request([&](auto& fields) { fields.set_answer(yes); });
}

void Link::command(proto::admin::Request request) {
  request.set_room(settings_.room);
  proto::ClientMessage message;
  message.set_admin(request.SerializeAsString());
  stream_.send(message);
}

void Link::change_team(Team team) {
  wanted_team_ = team;
  request([&](auto& fields) { fields.set_team(static_cast<std::uint32_t>(team)); });
}

void Link::vote(std::size_t choice) {
  request([&](auto& fields) { fields.set_vote(static_cast<std::uint32_t>(choice)); });
}

void Link::pause(bool paused) {
  request([&](auto& fields) { fields.set_pause(paused); });
}

void Link::take_over(PlayerId bot) {
  request([&](auto& fields) { fields.set_take_over(number_of(bot)); });
}

void Link::leave() {
  request([](auto& fields) { fields.set_leave(true); });
  abandon("You left the room.");
}

}  // namespace fracas
