// The last lines that were said in a room.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <utility>

#include "shared/base/appearance.hpp"
#include "shared/base/time.hpp"

namespace fracas {

struct ChatLine {
  std::uint64_t number = 0;  // rises by one with each line
  PlayerId player =
      PlayerId::none;  // `none` for the server, and for the link's own reliable outcomes
  std::string name;
  std::uint64_t alias = 0;  // as in `Standing`
  Team team = Team::none;
  Dye dye = Dye::any;
  bool team_only = false;
  std::string text;
  Instant at;
};

class ChatLog {
 public:
  const std::deque<ChatLine>& lines() const { return lines_; }

  void add(ChatLine line, Instant now) {
    line.number = lines_.empty() ? 1 : lines_.back().number + 1;
    line.at = now;
    lines_.push_back(std::move(line));
    if (lines_.size() > capacity) lines_.pop_front();
  }

 private:
  static constexpr std::size_t capacity = 100;

  std::deque<ChatLine> lines_;
};

}  // namespace fracas
