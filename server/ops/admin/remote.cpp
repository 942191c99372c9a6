#include "server/ops/admin/remote.hpp"

#include <thread>

#include "proto/parse.hpp"
#include "proto/wire.pb.h"
#include "shared/transport/dial.hpp"
#include "shared/transport/known_servers.hpp"
#include "shared/transport/user_key.hpp"
#include "shared/wire/hello.hpp"
#include "shared/wire/limits.hpp"
#include "shared/wire/refusal.hpp"

namespace fracas {
namespace {

Result<OpenStream> dial_and_wait(Loop& loop, const Key& key, const ServerAddress& address) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds step{2};
  Dial dial{loop, {TlsRole::client, key}, address, max_server_message_bytes, Clock::now()};
  for (;; std::this_thread::sleep_for(step)) {
    loop.poll(step);
    if (auto answer = dial.advance(Clock::now())) return *answer;
  }
}

}  // namespace

Result<> ask_remote_server(const ServerAddress& address, const std::string& request,
                           const ReplySink& take) {
  proto::ClientMessage hello = hello_message();
  hello.mutable_hello()->set_admin(request);
  if (hello.ByteSizeLong() > max_client_message_bytes)
    return fail("a remote command must have under {} bytes", max_client_message_bytes);

  Loop loop;
  const auto server = user_key(identities_folder()).and_then([&](const Key& key) {
    return dial_and_wait(loop, key, address);
  });
  if (!server) return fail(server.error());
  const bool is_loopback = server->stream->peer().ip.is_loopback();
  const KnownServers pins{known_servers_folder()};
  if (auto pinned = pins.insist_on(address, server->key, is_loopback); !pinned) return pinned;
  ReplyWait wait{loop, take};
  const auto receive = [&](const std::string& bytes) {
    proto::ServerMessage message;
    if (!parse(bytes, message)) {
      wait.end(fail("the server's answer makes no sense"));
    } else if (message.has_refusal()) {
      wait.end(fail({explain(read_refusal(message.refusal()))}));
    } else {
      wait.take(message.admin());
    }
  };
  server->stream->set_events(
      {.received = receive, .closed = [&](const Error& /*cause*/) { wait.end(); }});
  server->stream->send(hello.SerializeAsString());
  server->stream->flush();
  return wait.run();
}

}  // namespace fracas
