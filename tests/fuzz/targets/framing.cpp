// What meets a stranger's bytes first: the frames of a stream, the seal of a datagram, and the
// cleaning of names and addresses.
#include "shared/transport/framing.hpp"

#include "proto/admin.pb.h"
#include "server/ops/admin/replies.hpp"
#include "server/ops/admin/table.hpp"
#include "server/room/name_registry.hpp"
#include "shared/base/text.hpp"
#include "shared/transport/address.hpp"
#include "shared/wire/names.hpp"
#include "shared/wire/seal.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/fuzz/targets/workbench.hpp"

namespace fracas::fuzz {
namespace {

enum class Raw { stream = 1, datagram, payload, text };

constexpr ConnectionId sealed_connection{7};

// The messages, and last the error if there is one.
std::vector<std::string> frames_of(std::string_view stream, std::size_t piece_size) {
  MessageReader reader{max_client_message_bytes};
  std::vector<std::string> messages;
  for (std::size_t at = 0; at < stream.size(); at += piece_size) {
    for (std::string_view piece = stream.substr(at, piece_size); !piece.empty();) {
      const auto message = reader.take(piece);
      if (!message) messages.push_back(message.error().message);
      if (!message) return messages;
      if (*message) messages.push_back(**message);
    }
  }
  return messages;
}

void try_text(const std::string& text) {
  const std::string name = visible_name(text);
  demand(!name.empty() && name.size() <= max_name_bytes, "a name keeps to its limits");
  demand(printable(name) == name, "a name is safe to print");
  const std::string line = visible_line(text);
  demand(line.size() <= max_chat_bytes && printable(line) == line, "a line is safe to print");
  NameRegistry names;
  demand(names.claim(text) == name, "a free name stays as it is");
  const std::string other = names.claim(text);
  demand(other != name && other.size() <= max_name_bytes, "a taken name is changed");
  if (const auto address = parse_server_address(text)) {
    const auto again = parse_server_address(host_and_port(*address));
    demand(again && again->host == address->host, "an address can be typed as it is shown");
  }
}

}  // namespace

Fate feed_framing(std::string_view input) {
  Seal sender{Side::client, sealed_connection, {}};
  Seal receiver{Side::server, sealed_connection, {}};
  std::string stream;
  std::string datagram;
  std::string payload;
  for (const auto& [act, number, bytes] : read_script<Raw>(input)) {
    if (act == Raw::stream) stream += bytes;
    if (act == Raw::text) try_text(bytes);
    if (act == Raw::datagram) demand(!receiver.open(bytes, payload), "no forgery opens");
    if (act != Raw::payload || bytes.size() > max_payload_bytes) continue;
    sender.seal(bytes, datagram);
    demand(receiver.open(datagram, payload) && payload == bytes, "what was sealed opens");
    demand(!receiver.open(datagram, payload), "it opens only once");
  }
  const std::vector<std::string> messages = frames_of(stream, stream.size());
  for (const std::size_t piece_size : {1U, 3U, 7U}) {
    demand(frames_of(stream, piece_size) == messages, "frames don't depend on how bytes arrive");
  }
  return messages.size() > 1 ? Fate::accepted : Fate::refused;
}

Seeds framing_seeds() {
  using namespace std::string_literals;
  std::string forged;
  Seal{Side::client, sealed_connection, {1}}.seal("under another key", forged);
  return {write_script<Raw>({{Raw::stream, 0, "\0\0\0\2hi\0\0\0\0\0\0\0\5th"s},
                             {Raw::stream, 0, "ere\0\1\0\0"s},
                             {Raw::datagram, 0, forged},
                             {Raw::payload, 0, "payload"},
                             {Raw::text, 0, "  Zoe\u0308 \u0410\u200b\ud55c\U0001F1EB\U0001F1F7"},
                             {Raw::text, 0, "[::1]:7460/pit"},
                             {Raw::text, 0, "Example.org:80"}})};
}

// What `admin --remote` reads, from a server that may be anybody's.
Fate feed_admin_replies(std::string_view input) {
  const auto printed = [&](std::size_t piece_size) {
    ReplyReader reader;
    std::string text;
    const auto print = [&](const AdminReply& reply) {
      const auto* field = AdminReply::descriptor()->FindFieldByNumber(reply.reply_case());
      const auto& message = AdminReply::GetReflection()->GetMessage(reply, field);
      text += reply_as_table(message) + reply_as_json(message);
      return Result<>{};
    };
    for (std::size_t at = 0; at < input.size() && reader.read(input.substr(at, piece_size), print);)
      at += piece_size;
    return text;
  };
  const std::string whole = printed(input.size());
  demand(whole == printed(3), "replies read alike however they are cut");
  demand(whole.find('\x1b') == std::string::npos, "a reply is safe to print");
  return whole.empty() ? Fate::refused : Fate::accepted;
}

Seeds admin_reply_seeds() {
  AdminReply players;
  players.mutable_players()->add_players()->set_name("Ada\x1b[2J");
  AdminReply activity;
  activity.mutable_activity()->set_type("join");
  return {players.SerializeAsString() + activity.SerializeAsString()};
}

}  // namespace fracas::fuzz
