// Messages on a byte stream: each follows its length, in four bytes, most significant first.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "shared/base/result.hpp"

namespace fracas {

// Holds only the bytes that have come, whatever length they announce.
class FrameReader {
 public:
  explicit FrameReader(std::size_t largest_frame) : largest_frame_(largest_frame) {}

  // Takes bytes from the front of `bytes` until it has a whole message or they run out. Fails as
  // soon as it has seen a length past the limit.
  [[nodiscard]] Result<std::optional<std::string>> take(std::string_view& bytes);

  void set_largest_frame(std::size_t bytes) { largest_frame_ = bytes; }

 private:
  std::size_t largest_frame_;
  std::string length_;
  std::string message_;
};

// Held once, however many queues it is in.
using SharedBytes = std::shared_ptr<const std::string>;

inline constexpr std::size_t most_queued_bytes = 512 << 10;

// What waits for a reader to make room. It refuses more once it holds `most_queued_bytes`.
class FrameQueue {
 public:
  [[nodiscard]] bool push(std::string message);
  // For a pack, which may be larger than the whole queue. It refuses a third that is waiting.
  [[nodiscard]] bool push_large(SharedBytes message);
  // For a snapshot. It replaces the one that still waits, and goes after all other messages.
  void push_newest(std::string message);

  // Moves bytes to the end of `out`, until that holds `size` or none are left.
  void fill(std::string& out, std::size_t size);
  bool empty() const { return frames_.empty() && !newest_; }

 private:
  struct Frame {
    std::string owned;
    SharedBytes shared;
  };

  void pop();

  std::deque<Frame> frames_;
  std::optional<std::string> newest_;
  std::size_t taken_from_first_ = 0;
  std::size_t owned_bytes_ = 0;
  int shared_frames_ = 0;
};

}  // namespace fracas
