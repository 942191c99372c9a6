// The latest news of a match in sentences: who defeated what, and what one picked up.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "client/view/frame_context.hpp"
#include "client/view/wording.hpp"

namespace fracas::view {

inline constexpr std::size_t max_feed_lines = 4;
inline constexpr double feed_line_ticks = 5 * ticks_per_second;

struct Phrase {
  std::string text;
  sf::Color colour;
  float most_ems = 11;  // a longer one is cut short

  bool operator==(const Phrase&) const = default;
};

using Sentence = std::vector<Phrase>;

// A player's name or a kind's, in its colour.
[[nodiscard]] Phrase phrase_for(const FrameContext& frame, const Party& party);

// Empty for an outcome that is no news.
[[nodiscard]] Sentence sentence_for(const FrameContext& frame, const Outcome& outcome);

class Feed {
 public:
  struct Line {
    Sentence sentence;
    bool own = false;  // it involves the one who is played or followed
    int times = 1;
    double told_at = 0;
  };

  // Takes in those of the frame's outcomes that matter to who is played or followed, and drops old
  // lines. The news of others gives way first.
  void update(const FrameContext& frame);
  // Oldest first.
  const std::deque<Line>& lines() const { return lines_; }

 private:
  void add(Line line);

  std::deque<Line> lines_;
};

}  // namespace fracas::view
