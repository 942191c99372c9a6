#include "server/room/client_stream.hpp"

#include <algorithm>
#include <utility>

#include "proto/wire.pb.h"

namespace fracas {
namespace {

// Far above a download's acknowledgements and a stalled stream's packets together.
constexpr Rate message_rate{4000, std::chrono::seconds{10}};
// Who waits for the pack isn't playing; who fetches a log is.
constexpr Upload::Pace pack_pace{32 << 10, 256 << 10};
constexpr Upload::Pace log_pace{8 << 10, 32 << 10};

}  // namespace

void ClientStream::send(SharedBytes message) {
  ++messages_sent_;
  if (open_) room_.outlet.send_message(connection_, std::move(message));
}

void ClientStream::send(const proto::ServerMessage& message) {
  send(share(message.SerializeAsString()));
}

void ClientStream::tell(std::string_view text) {
  proto::ServerMessage message;
  message.mutable_chat()->set_text(std::string(text));
  send(message);
}

void ClientStream::note_closed() {
  open_ = false;
  manifest_ = pack_ = log_ = {};
}

bool ClientStream::count_message() { return messages_.take(message_rate, room_.clock.now()); }

void ClientStream::offer_pack(const SharedPack& pack,
                              const std::shared_ptr<const Manifest>& manifest,
                              RoomTick first_room_tick) {
  has_pack_ = false;
  offered_from_ = first_room_tick;
  offered_pack_ = manifest->digest;
  manifest_ = {{manifest, &manifest->bytes}, pack_pace};
  pack_ = {{pack, &pack->bytes}, pack_pace};
  proto::ServerMessage message;
  proto::PackOffer& offer = *message.mutable_pack();
  offer.set_digest(offered_pack_.data(), offered_pack_.size());
  offer.set_size(manifest->bytes.size());
  offer.set_first_room_tick(static_cast<std::uint64_t>(first_room_tick.number));
  send(message);
}

bool ClientStream::confirm_pack(std::string_view digest) {
  const auto same_byte = [](char a, std::uint8_t b) { return static_cast<std::uint8_t>(a) == b; };
  if (has_pack_ || !std::ranges::equal(digest, offered_pack_, same_byte)) return false;
  manifest_ = pack_ = {};
  return has_pack_ = true;
}

void ClientStream::offer_log(const std::string& name, SharedBytes bytes) {
  proto::ServerMessage message;
  message.mutable_log()->set_name(name);
  message.mutable_log()->set_size(bytes->size());
  send(message);
  log_ = {std::move(bytes), log_pace};
}

void ClientStream::refuse_log(const std::string& why) {
  log_ = {};
  proto::ServerMessage message;
  message.mutable_log()->set_refusal(why);
  send(message);
}

Upload& ClientStream::upload_of(int download) {
  if (download == proto::DOWNLOAD_MANIFEST) return manifest_;
  return download == proto::DOWNLOAD_PACK ? pack_ : log_;
}

void ClientStream::confirm(const proto::Fetch& fetch) {
  if (fetch.download() != proto::DOWNLOAD_LOG &&
      std::cmp_not_equal(fetch.first_room_tick(), offered_from_.number))
    return;
  upload_of(fetch.download()).confirm(fetch.offset(), fetch.end());
}

void ClientStream::send_chunks(std::size_t& budget) {
  for (const auto download :
       {proto::DOWNLOAD_MANIFEST, proto::DOWNLOAD_PACK, proto::DOWNLOAD_LOG}) {
    while (std::optional<Upload::Chunk> next = upload_of(download).next_chunk(budget)) {
      proto::ServerMessage message;
      proto::Chunk& chunk = *message.mutable_chunk();
      chunk.set_download(download);
      chunk.set_offset(next->offset);
      chunk.set_data(std::move(next->data));
      send(message);
    }
  }
}

}  // namespace fracas
