#include "shared/wire/refusal.hpp"

#include <array>
#include <ctime>

#include <fmt/chrono.h>

#include "proto/wire.pb.h"
#include "shared/base/ids.hpp"
#include "shared/base/text.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

struct Wording {
  std::string_view label;
  std::string_view sentence;
};

constexpr auto wordings = std::to_array<Wording>({
    {"unstated", "The server closed the connection"},
    {"other_version", "The server runs another version of Fracas"},
    {"no_such_room", "The server has no such room"},
    {"full", "The room is full"},
    {"wrong_password", "Wrong password"},
    {"banned", "You are banned from this server"},
    {"too_many_attempts", "Too many attempts from your address; try again in a minute"},
    {"draining", "The server is shutting down"},
    {"kicked", "You were removed from the room"},
    {"replaced", "You joined again from another window"},
    {"room_closed", "The room was closed"},
    {"restarting", "The server is restarting"},
    {"bad_message", "The server could not accept what this client sent"},
    {"banned_from_room", "You are banned from this room"},
    {"idle", "You touched nothing for too long, so your place is free for others"},
    {"gave_way", "Your address holds most places of this full room, so yours went to a newcomer"},
    {"members_only", "This room is for members. Give its operator your identity"},
    {"link_needed", "This game takes only guests who have its newest link. Ask the host for it"},
});
static_assert(wordings.size() == proto::Refusal::Reason_ARRAYSIZE);

// The end of the year 9999.
constexpr std::int64_t latest_date = 253'402'300'799;

}  // namespace

std::string refusal_message(const Refusal& refusal) {
  proto::ServerMessage message;
  proto::Refusal& fields = *message.mutable_refusal();
  fields.set_reason(static_cast<proto::Refusal::Reason>(refusal.reason));
  fields.set_detail(refusal.detail.substr(0, max_chat_bytes));
  if (refusal.until) fields.set_until(refusal.until->time_since_epoch().count());
  fields.set_protocol_version(protocol_version);
  return message.SerializeAsString();
}

Refusal read_refusal(const proto::Refusal& message) {
  Refusal refusal{.detail = message.detail().substr(0, max_chat_bytes)};
  if (proto::Refusal::Reason_IsValid(message.reason())) {
    refusal.reason = static_cast<RefusalReason>(message.reason());
  }
  if (message.until() > 0 && message.until() <= latest_date) {
    refusal.until = std::chrono::sys_seconds{std::chrono::seconds{message.until()}};
  }
  if (refusal.reason == RefusalReason::other_version) {
    refusal.detail = fmt::format("it speaks protocol {} and this client speaks {}",
                                 message.protocol_version(), protocol_version);
  }
  return refusal;
}

std::string explain(const Refusal& refusal) {
  std::string words(wordings[index_of(refusal.reason)].sentence);
  if (refusal.until) {
    const std::time_t until = refusal.until->time_since_epoch().count();
    words += fmt::format(" until {:%Y-%m-%d %H:%M} UTC", fmt::gmtime(until));
  }
  if (!refusal.detail.empty()) {
    words += refusal.reason == RefusalReason::no_such_room ? "; it has " : ": ";
    words += printable(refusal.detail);
  }
  return words.ends_with('.') ? words : words + '.';
}

std::string_view label_of(RefusalReason reason) { return wordings[index_of(reason)].label; }

}  // namespace fracas
