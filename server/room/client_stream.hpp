// A room's end of one client's stream: messages in order, and the downloads among them.
#pragma once

#include <string_view>

#include "server/room/context.hpp"
#include "server/room/upload.hpp"
#include "shared/base/rate_limiter.hpp"
#include "shared/wire/pack_manifest.hpp"

namespace fracas {

namespace proto {
class Fetch;
class ServerMessage;
}  // namespace proto

class ClientStream {
 public:
  ClientStream(RoomContext& room, ConnectionId connection) : room_(room), connection_(connection) {}

  ConnectionId connection() const { return connection_; }
  bool is_open() const { return open_; }
  // It counts those that could not be sent, which tells the client that it needs a new stream.
  std::uint32_t messages_sent() const { return messages_sent_; }

  void send(SharedBytes message);
  void send(const proto::ServerMessage& message);
  // A line of chat from the server, for this client alone.
  void tell(std::string_view text);
  void note_closed();
  // False if the client sends too many.
  [[nodiscard]] bool count_message();

  void offer_pack(const SharedPack& pack, const std::shared_ptr<const Manifest>& manifest,
                  RoomTick first_room_tick);
  // Returns whether that is the pack which the client still lacked.
  bool confirm_pack(std::string_view digest);
  bool has_pack() const { return has_pack_; }

  void offer_log(const std::string& name, SharedBytes bytes);
  // Ends any that is on its way too.
  void refuse_log(const std::string& why);
  bool is_sending_log() const { return log_.is_active(); }

  void confirm(const proto::Fetch& fetch);
  void send_chunks(std::size_t& budget);

 private:
  Upload& upload_of(int download);

  RoomContext& room_;
  ConnectionId connection_;
  bool open_ = true;
  bool has_pack_ = false;
  std::uint32_t messages_sent_ = 0;
  RateLimiter messages_;
  Digest offered_pack_{};
  RoomTick offered_from_;
  Upload manifest_;
  Upload pack_;
  Upload log_;
};

}  // namespace fracas
