// Who heard which of the lines in a match's log, so that a copy of it tells nobody more.
#pragma once

#include <compare>
#include <map>
#include <optional>
#include <vector>

#include "shared/base/digest.hpp"
#include "shared/record/chat_filter.hpp"

namespace fracas {

class ChatHistory {
 public:
  struct Run {
    std::size_t first = 0;
    std::size_t end = 0;

    auto operator<=>(const Run&) const = default;
  };
  // Of lines, in rising order. Most people have the same.
  using Heard = std::vector<Run>;

  // A resumed log has lines from before, and who heard those is not known.
  explicit ChatHistory(bool from_the_start = true) : from_the_start_(from_the_start) {}

  void add(ChatMark line) { lines_.push_back(line); }
  // Of the line that was added last.
  void add_listener(const Digest& identity);

  Heard heard_by(const Digest& identity) const;
  // Nothing if that is all that the log has.
  std::optional<std::vector<ChatMark>> marks_of(const Heard& heard) const;

 private:
  bool from_the_start_;
  std::vector<ChatMark> lines_;
  std::map<Digest, Heard> listeners_;
};

}  // namespace fracas
