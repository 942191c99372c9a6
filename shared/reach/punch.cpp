#include "shared/reach/punch.hpp"

#include "proto/parse.hpp"
#include "proto/wire.pb.h"
#include "shared/reach/fields.hpp"

namespace fracas {

static_assert(int{proto::ClientMessage::kPunch} == 16 && int{proto::ServerMessage::kPunch} == 16);

std::string punch_message(const Punch& punch) {
  proto::ClientMessage message;
  write_endpoint(server_address_of(punch.address), *message.mutable_punch()->mutable_address());
  message.mutable_punch()->set_ticket(bytes_of(punch.ticket));
  return message.SerializeAsString();
}

std::optional<Punch> read_punch(std::string_view message) {
  constexpr std::string_view tag_of_field_16 = "\x82\x01";
  if (!message.starts_with(tag_of_field_16)) return std::nullopt;
  proto::ClientMessage parsed;
  if (!parse(message, parsed)) return std::nullopt;
  const auto address = read_address(parsed.punch().address());
  const auto ticket = array_of<Ticket>(parsed.punch().ticket());
  if (!address || !ticket) return std::nullopt;
  return Punch{*address, *ticket};
}

std::optional<std::string> Puncher::due(Instant now) {
  constexpr std::chrono::milliseconds interval{200};
  if (is_done() || now < next_at_) return std::nullopt;
  --left_;
  next_at_ = now + interval;
  return datagram_of({PathNote::Kind::punch, others_.ticket});
}

}  // namespace fracas
