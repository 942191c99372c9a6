#include "shared/transport/framing.hpp"

#include <cstdint>
#include <ranges>
#include <utility>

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
  std::string length(length_bytes, '\0');
  for (std::size_t rest = message.size(); char& byte : length | std::views::reverse) {
    byte = static_cast<char>(std::exchange(rest, rest >> 8));
  }
  return length;
}

}  // namespace

Result<std::optional<std::string>> MessageReader::take(std::string_view& bytes) {
  if (!move_bytes(bytes, length_, length_bytes)) return std::nullopt;
  std::uint32_t length = 0;
  for (const char byte : length_) length = length << 8 | static_cast<unsigned char>(byte);
  if (length > largest_message_) {
    return fail("a message of {} bytes came, and the limit is {}", length, largest_message_);
  }
  if (!move_bytes(bytes, message_, length)) return std::nullopt;
  length_.clear();
  return std::exchange(message_, {});
}

bool MessageQueue::push(std::span<const SharedBytes> messages) {
  if (waiting_bytes_ >= most_queued_bytes) return false;
  for (const SharedBytes& message : messages) {
    waiting_bytes_ += message->size() + bookkeeping_bytes;
    waiting_.push_back(message);
  }
  return true;
}

void MessageQueue::fill(std::string& out, std::size_t size,
                        const std::function<void(std::size_t)>& taken) {
  while (out.size() < size) {
    if (length_left_.empty() && current_left_.empty()) {
      if (!begin_next_message()) return;
      if (taken) taken(current_->size());
    }
    std::string_view length = length_left_;
    move_bytes(length, out, size);
    length_left_ = length;
    move_bytes(current_left_, out, size);
  }
}

bool MessageQueue::begin_next_message() {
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
