// Messages on a byte stream: each follows its length, in four bytes, most significant first.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"

namespace fracas {

// Holds only the bytes that have come, whatever length they announce.
class MessageReader {
 public:
  explicit MessageReader(std::size_t largest_message) : largest_message_(largest_message) {}

  // Takes bytes from the front of `bytes` until it has a whole message or they run out. Fails as
  // soon as it has seen a length past the limit.
  [[nodiscard]] Result<std::optional<std::string>> take(std::string_view& bytes);

 private:
  std::size_t largest_message_;
  std::string length_;
  std::string message_;
};

inline constexpr std::size_t most_queued_bytes = 2 << 20;

// What waits for a reader to make room.
class MessageQueue {
 public:
  // Refuses once it holds `most_queued_bytes`.
  [[nodiscard]] bool push(const SharedBytes& message) { return push(std::span{&message, 1}); }
  // All or none, however large they are together.
  [[nodiscard]] bool push(std::span<const SharedBytes> messages);
  // For a snapshot. It replaces the one that still waits, and goes after all other messages.
  void push_newest(SharedBytes message) { newest_ = std::move(message); }

  // Moves bytes to the end of `out`, until that holds `size` or none are left. `taken` is told the
  // size of each message that it begins.
  void fill(std::string& out, std::size_t size, const std::function<void(std::size_t)>& taken = {});

 private:
  bool begin_next_message();

  std::deque<SharedBytes> waiting_;
  std::size_t waiting_bytes_ = 0;
  SharedBytes newest_;
  SharedBytes current_;
  std::string length_left_;
  std::string_view current_left_;
};

}  // namespace fracas
