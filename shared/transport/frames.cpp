#include "shared/transport/frames.hpp"

#include <cstdint>
#include <cstring>
#include <utility>

#include <netinet/in.h>

namespace fracas {
namespace {

constexpr std::size_t length_bytes = sizeof(std::uint32_t);
// About what a message costs besides its bytes, so that tiny ones fill a queue too.
constexpr std::size_t bookkeeping_bytes = 96;

// Returns whether `to` has reached `size`.
bool move_bytes(std::string_view& from, std::string& to, std::size_t size) {
  const std::string_view part = from.substr(0, size - to.size());
  to += part;
  from.remove_prefix(part.size());
  return to.size() == size;
}

std::string length_of(std::string_view message) {
  const std::uint32_t length = htonl(static_cast<std::uint32_t>(message.size()));
  return {reinterpret_cast<const char*>(&length), length_bytes};
}

}  // namespace

Result<std::optional<std::string>> FrameReader::take(std::string_view& bytes) {
  if (!move_bytes(bytes, length_, length_bytes)) return std::nullopt;
  std::uint32_t length = 0;
  std::memcpy(&length, length_.data(), length_bytes);
  length = ntohl(length);
  if (length > largest_frame_) {
    return fail("a message of {} bytes came, and the limit is {}", length, largest_frame_);
  }
  if (!move_bytes(bytes, message_, length)) return std::nullopt;
  length_.clear();
  return std::exchange(message_, {});
}

bool FrameQueue::push(SharedBytes message) {
  if (waiting_bytes_ >= most_queued_bytes) return false;
  waiting_bytes_ += message->size() + bookkeeping_bytes;
  waiting_.push_back(std::move(message));
  return true;
}

void FrameQueue::fill(std::string& out, std::size_t size,
                      const std::function<void(std::size_t)>& taken) {
  while (out.size() < size) {
    if (length_left_.empty() && current_left_.empty()) {
      if (!begin_next_frame()) return;
      if (taken) taken(current_->size());
    }
    std::string_view length = length_left_;
    move_bytes(length, out, size);
    length_left_ = length;
    move_bytes(current_left_, out, size);
  }
}

bool FrameQueue::begin_next_frame() {
  if (waiting_.empty()) {
    current_ = std::exchange(newest_, nullptr);
    if (!current_) return false;
  } else {
    current_ = std::move(waiting_.front());
    waiting_.pop_front();
    waiting_bytes_ -= current_->size() + bookkeeping_bytes;
  }
  length_left_ = length_of(*current_);
  current_left_ = *current_;
  return true;
}

}  // namespace fracas
