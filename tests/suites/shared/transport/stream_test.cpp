#include "shared/transport/stream.hpp"

#include <gmock/gmock.h>

#include "tests/support/process.hpp"

namespace fracas {
namespace {

using testing::HasSubstr;

constexpr std::size_t largest_message = 1 << 20;

// Each end has its own loop, so that one can stand still.
struct End {
  explicit End(Key own) : key(std::move(own)) {}

  void open(TcpSocket socket, TlsRole role) {
    stream = Stream::open(
        loop, std::move(socket), {role, key}, largest_message,
        {.opened = [this](const PublicKey& other) { peer = other; },
         .received = [this](std::string message) { messages.push_back(std::move(message)); },
         .closed = [this](const Error& cause) { closed = cause.message; }});
  }

  std::array<std::uint8_t, 32> secret(std::string_view label) const {
    std::array<std::uint8_t, 32> bytes{};
    stream->tls().export_secret(label, bytes);
    return bytes;
  }

  Loop loop;
  Key key;
  std::shared_ptr<Stream> stream;
  std::optional<PublicKey> peer;
  std::vector<std::string> messages;
  std::optional<std::string> closed;
};

struct StreamPair {
  StreamPair() {
    TcpListener listener{server.loop};
    EXPECT_FALSE(listener.listen(Address{*parse_ip_address("127.0.0.1"), 0}));
    listener.accept_each(
        [&](TcpSocket socket) { server.open(std::move(socket), TlsRole::server); });
    TcpSocket socket{client.loop};
    socket.connect(listener.local(),
                   [&](std::error_code) { client.open(std::move(socket), TlsRole::client); });
    EXPECT_TRUE(run_until([&] { return server.peer && client.peer; }));
  }

  bool run_until(const std::function<bool()>& condition) {
    return eventually([&] {
      for (int turn = 0; turn < 20; ++turn) {
        server.loop.poll(std::chrono::seconds{1});
        client.loop.poll(std::chrono::seconds{1});
      }
      return condition();
    });
  }

  ScratchFolder folder;
  End server{*Key::load_or_create(folder / "key")};
  End client{Key::throw_away()};
};

TEST(Stream, EachEndLearnsTheOthersKey) {
  const StreamPair pair;
  EXPECT_EQ(pair.client.peer->fingerprint, pair.server.key.fingerprint());
  EXPECT_EQ(pair.server.peer->fingerprint, pair.client.key.fingerprint());
  EXPECT_TRUE(pair.client.peer->lasting);
  EXPECT_FALSE(pair.server.peer->lasting);
}

TEST(Stream, EndsShareASecretThatNoOtherConnectionHas) {
  const StreamPair pair;
  EXPECT_EQ(pair.client.secret("a"), pair.server.secret("a"));
  EXPECT_NE(pair.client.secret("a"), pair.client.secret("b"));
  EXPECT_NE(pair.client.secret("a"), StreamPair{}.client.secret("a"));
}

TEST(Stream, LastWordsArriveInOrderThoughTheOtherEndKeepsTalking) {
  StreamPair pair;
  const std::vector<std::string> messages{"hello", std::string(largest_message, 'x'), "",
                                          "goodbye"};
  for (const std::string& message : messages) pair.server.stream->send(message);
  pair.server.stream->finish();
  ASSERT_TRUE(pair.run_until([&] {
    pair.client.stream->send("still here");
    pair.client.stream->flush();
    return pair.client.closed.has_value();
  }));
  EXPECT_EQ(pair.client.messages, messages);
  EXPECT_THAT(pair.server.messages, testing::IsEmpty());
}

TEST(Stream, OversizedMessageClosesIt) {
  StreamPair pair;
  pair.client.stream->send(std::string(largest_message + 1, 'x'));
  pair.client.stream->flush();
  ASSERT_TRUE(pair.run_until([&] { return pair.server.closed.has_value(); }));
  EXPECT_THAT(*pair.server.closed, HasSubstr("the limit is"));
}

TEST(Stream, SlowReaderGetsTheNewestSnapshotAndFewOldOnes) {
  StreamPair pair;
  constexpr std::size_t count = 20'000;
  const auto snapshot = [](std::size_t number) {
    return std::to_string(number) + std::string(1000, '.');
  };
  for (std::size_t number = 1; number <= count; ++number) {
    pair.server.stream->send_newest(std::make_shared<const std::string>(snapshot(number)));
    pair.server.stream->flush();
  }
  const auto& received = pair.client.messages;
  ASSERT_TRUE(
      pair.run_until([&] { return !received.empty() && received.back() == snapshot(count); }));
  EXPECT_LT(received.size(), count / 10);
}

TEST(Stream, ReaderThatNeverReadsIsCutOff) {
  StreamPair pair;
  const auto message = std::make_shared<const std::string>(10'000, 'x');
  for (std::size_t sent = 0; sent < 10 * most_queued_bytes; sent += message->size()) {
    pair.server.stream->send(message);
    pair.server.stream->flush();
  }
  pair.server.loop.poll(std::chrono::seconds{10});
  EXPECT_THAT(pair.server.closed, testing::Optional(HasSubstr("stopped reading")));
}

TEST(Stream, LettingGoInsideAnEventEndsItsEvents) {
  StreamPair pair;
  int events = 0;
  pair.server.stream->set_events({.received =
                                      [&](const std::string&) {
                                        ++events;
                                        pair.server.stream.reset();
                                      },
                                  .closed = [&](const Error&) { ++events; }});
  pair.client.stream->send("one");
  pair.client.stream->send("two");
  pair.client.stream->flush();
  ASSERT_TRUE(pair.run_until([&] { return pair.client.closed.has_value(); }));
  EXPECT_EQ(events, 1);
}

}  // namespace
}  // namespace fracas
