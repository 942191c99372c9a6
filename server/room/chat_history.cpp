#include "server/room/chat_history.hpp"

namespace fracas {

void ChatHistory::add_listener(const Digest& identity) {
  Heard& heard = listeners_[identity];
  if (heard.empty() || heard.back().end + 1 < lines_.size()) heard.push_back({lines_.size() - 1});
  heard.back().end = lines_.size();
}

ChatHistory::Heard ChatHistory::heard_by(const Digest& identity) const {
  const auto found = listeners_.find(identity);
  return found == listeners_.end() ? Heard{} : found->second;
}

std::optional<std::vector<ChatMark>> ChatHistory::marks_of(const Heard& heard) const {
  std::vector<ChatMark> marks;
  for (const auto& [first, end] : heard) {
    for (std::size_t line = first; line < end; ++line) marks.push_back(lines_[line]);
  }
  if (from_the_start_ && marks.size() == lines_.size()) return std::nullopt;
  return marks;
}

}  // namespace fracas
