#include "shared/transport/frames.hpp"

#include <cstdint>
#include <cstring>
#include <utility>

#include <netinet/in.h>

namespace fracas {
namespace {

constexpr std::size_t length_bytes = sizeof(std::uint32_t);
constexpr int most_shared_frames = 2;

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

bool FrameQueue::push(std::string message) {
  if (owned_bytes_ >= most_queued_bytes) return false;
  message.insert(0, length_of(message));
  owned_bytes_ += sizeof(Frame) + message.size();
  frames_.push_back({std::move(message)});
  return true;
}

bool FrameQueue::push_large(SharedBytes message) {
  if (shared_frames_ == most_shared_frames) return false;
  ++shared_frames_;
  owned_bytes_ += sizeof(Frame) + length_bytes;
  frames_.push_back({length_of(*message), std::move(message)});
  return true;
}

void FrameQueue::push_newest(std::string message) { newest_ = std::move(message); }

void FrameQueue::fill(std::string& out, std::size_t size) {
  while (out.size() < size && !empty()) {
    if (frames_.empty()) std::ignore = push(*std::exchange(newest_, std::nullopt));
    const Frame& frame = frames_.front();
    std::string_view rest =
        taken_from_first_ < frame.owned.size()
            ? std::string_view{frame.owned}.substr(taken_from_first_)
            : std::string_view{*frame.shared}.substr(taken_from_first_ - length_bytes);
    const std::size_t before = out.size();
    move_bytes(rest, out, size);
    taken_from_first_ += out.size() - before;
    if (taken_from_first_ == frame.owned.size() + (frame.shared ? frame.shared->size() : 0)) pop();
  }
}

void FrameQueue::pop() {
  owned_bytes_ -= sizeof(Frame) + frames_.front().owned.size();
  if (frames_.front().shared) --shared_frames_;
  frames_.pop_front();
  taken_from_first_ = 0;
}

}  // namespace fracas
