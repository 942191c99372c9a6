// Why a server turns a client away, as a message and in plain words.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace fracas {

namespace proto {
class Refusal;
}

// In the order of `proto::Refusal::Reason`.
enum class RefusalReason {
  unstated,
  other_version,
  no_such_room,
  full,
  wrong_password,
  banned,
  too_many_attempts,
  draining,
  kicked,
  replaced,
  room_closed,
  restarting,
  bad_message,
  banned_from_room,
  idle,
  gave_way,
  members_only,
  link_needed,
};

struct Refusal {
  RefusalReason reason = RefusalReason::unstated;
  std::string detail;  // the operator's words; for `no_such_room`, the rooms there are
  std::optional<std::chrono::sys_seconds> until;  // when a ban ends
};

// A serialised `proto::ServerMessage`.
[[nodiscard]] std::string refusal_message(const Refusal& refusal);
[[nodiscard]] Refusal read_refusal(const proto::Refusal& message);

// A sentence for the player, safe to print.
[[nodiscard]] std::string explain(const Refusal& refusal);
// Such as "wrong_password", for logs and metrics.
[[nodiscard]] std::string_view label_of(RefusalReason reason);

}  // namespace fracas
