#include "shared/transport/framing.hpp"

#include <random>

#include <gmock/gmock.h>

namespace fracas {
namespace {

SharedBytes shared(std::string bytes) {
  return std::make_shared<const std::string>(std::move(bytes));
}

void read_into(MessageReader& reader, std::string_view bytes, std::vector<std::string>& messages) {
  while (!bytes.empty()) {
    if (const auto message = reader.take(bytes).value()) messages.push_back(*message);
  }
}

TEST(Frames, MessagesComeOutWholeHoweverTheStreamIsCut) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    std::mt19937 random{seed};
    MessageQueue queue;
    std::vector<std::string> sent;
    for (int count = 0; count < 20; ++count) {
      sent.emplace_back(random() % 3 == 0 ? 0 : random() % 301, static_cast<char>(random()));
      ASSERT_TRUE(queue.push(shared(sent.back())));
    }
    MessageReader reader{300};
    std::vector<std::string> received;
    for (std::string piece = "?"; !piece.empty(); read_into(reader, piece, received)) {
      piece.clear();
      queue.fill(piece, 1 + random() % 9);
    }
    ASSERT_EQ(received, sent);
  }
}

TEST(Frames, LengthPastTheLimitIsRefusedBeforeItsBytesCome) {
  std::string_view length{"\0\0\1\1", 4};
  EXPECT_THAT(MessageReader{256}.take(length).error().message, testing::HasSubstr("257 bytes"));
}

TEST(Frames, NewerSnapshotReplacesOneThatWaitsButNotOneThatHasBegun) {
  MessageQueue queue;
  std::string bytes;
  queue.push_newest(shared("first"));
  queue.fill(bytes, 6);
  queue.push_newest(shared("second"));
  ASSERT_TRUE(queue.push(shared("chat")));
  queue.push_newest(shared("third"));
  queue.fill(bytes, 1000);

  MessageReader reader{100};
  std::vector<std::string> messages;
  read_into(reader, bytes, messages);
  EXPECT_THAT(messages, testing::ElementsAre("first", "chat", "third"));
}

TEST(Frames, EvenEmptyMessagesFillTheQueue) {
  MessageQueue queue;
  const SharedBytes empty = shared("");
  std::size_t count = 0;
  while (count < most_queued_bytes && queue.push(empty)) ++count;
  EXPECT_LT(count, most_queued_bytes / 16);
}

}  // namespace
}  // namespace fracas
