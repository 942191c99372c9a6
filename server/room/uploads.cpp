// The pack and the last match's log go out in chunks, never further ahead of the client's
// acknowledgements than a window, so that they fill no queue that play depends on.
#include <algorithm>

#include "server/room/state.hpp"

namespace fracas {
namespace {

struct Pace {
  std::size_t chunk_bytes;
  std::size_t window_bytes;
};
// Who waits for the pack isn't playing; who fetches a log is.
constexpr Pace pack_pace{32 << 10, 256 << 10};
constexpr Pace log_pace{8 << 10, 32 << 10};
// For the whole room.
constexpr std::size_t upload_bytes_per_tick = 1 << 20;
constexpr Rate log_rate{3, std::chrono::seconds{30}};

void refuse_log(RoomState& room, Session& session, const std::string& why) {
  proto::ServerMessage message;
  message.mutable_log()->set_refusal(why);
  send(room, session, message);
}

void offer_log(RoomState& room, Session& session, std::shared_ptr<const std::string> bytes) {
  proto::ServerMessage message;
  message.mutable_log()->set_name(room.log_name);
  message.mutable_log()->set_size(bytes->size());
  send(room, session, message);
  session.log = {std::move(bytes)};
}

void send_chunks(RoomState& room, Session& session, proto::Download download, std::size_t& budget) {
  Upload& upload = download == proto::DOWNLOAD_PACK ? session.pack : session.log;
  const Pace pace = download == proto::DOWNLOAD_PACK ? pack_pace : log_pace;
  while (upload.confirmed && upload.sent - *upload.confirmed < pace.window_bytes &&
         budget >= pace.chunk_bytes) {
    proto::ServerMessage message;
    proto::Chunk& chunk = *message.mutable_chunk();
    chunk.set_download(download);
    chunk.set_offset(upload.sent);
    chunk.set_data(upload.bytes->substr(upload.sent, pace.chunk_bytes));
    send(room, session, message);
    budget -= pace.chunk_bytes;
    upload.sent += chunk.data().size();
    if (upload.sent == upload.bytes->size()) upload = {};
  }
}

}  // namespace

void offer_pack(RoomState& room, Session& session) {
  const SharedPack& pack = room.play->pack;
  session.ready = false;
  session.pack = {{pack, &pack->bytes}};
  proto::ServerMessage message;
  proto::PackOffer& offer = *message.mutable_pack();
  offer.set_digest(pack->digest.data(), pack->digest.size());
  offer.set_size(pack->bytes.size());
  offer.set_first_beat(static_cast<std::uint64_t>(room.offered_from.number));
  send(room, session, message);
}

void ask_for_log(RoomState& room, Seat& seat) {
  Session& session = *seat.session;
  if (!room.settings.log_download) {
    refuse_log(room, session, "This server does not hand out its logs.");
  } else if (!room.has_log) {
    refuse_log(room, session, "No match has ended here yet.");
  } else if (!seat.logs.take(log_rate, room.now)) {
    refuse_log(room, session, "Wait a moment and try again.");
  } else if (auto bytes = room.log_bytes.lock()) {
    offer_log(room, session, std::move(bytes));
  } else {
    session.awaits_log = true;
    if (!std::exchange(room.log_requested, true)) room.observer.log_wanted();
  }
}

void hand_out_log(RoomState& room, Result<SavedLog> log) {
  room.log_requested = false;
  std::shared_ptr<const std::string> bytes;
  if (!log) {
    journal_rarely(Severity::warning, room.about(), "can't hand out the log: {}",
                   log.error().message);
  } else if (!log->bytes.empty() && log->bytes.size() <= max_log_download_bytes) {
    bytes = std::make_shared<const std::string>(std::move(log->bytes));
    room.log_name = log->name;
    room.log_bytes = bytes;
  }
  for (const auto& seat : room.seats) {
    if (!seat->session) continue;
    // Or clients that never finish could each keep another match's log in memory.
    if (bytes && std::exchange(seat->session->log, {}).bytes) {
      refuse_log(room, *seat->session,
                 "The download was too slow, and a newer log has taken its place.");
    }
    if (!std::exchange(seat->session->awaits_log, false)) continue;
    if (bytes) {
      offer_log(room, *seat->session, bytes);
    } else {
      // The cause may name the server's files, so it goes only to the operator.
      refuse_log(room, *seat->session, "The server could not read the log, or it is too large.");
    }
  }
}

void confirm_upload(Session& session, const proto::Fetch& fetch) {
  Upload& upload = fetch.download() == proto::DOWNLOAD_PACK ? session.pack : session.log;
  if (upload.bytes && fetch.offset() <= upload.sent) {
    upload.confirmed = std::max<std::size_t>(upload.confirmed.value_or(0), fetch.offset());
  }
}

void send_uploads(RoomState& room) {
  std::size_t budget = upload_bytes_per_tick;
  for (const auto& seat : room.seats) {
    if (!seat->session) continue;
    send_chunks(room, *seat->session, proto::DOWNLOAD_PACK, budget);
    send_chunks(room, *seat->session, proto::DOWNLOAD_LOG, budget);
  }
}

}  // namespace fracas
