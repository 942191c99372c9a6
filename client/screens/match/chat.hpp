// What was said, in the bottom left corner, and the line to say more in.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>

#include "client/link/link.hpp"
#include "client/view/palette.hpp"

namespace fracas::screens {

inline constexpr std::size_t chat_lines_shown = 6;

struct ShownChatLine {
  std::string speaker;  // empty for the server
  sf::Color colour = palette::gold;
  std::string text;
  Duration age{};
};

// Oldest first. They fade with age.
void draw_chat_lines(std::span<const ShownChatLine> lines, float from_bottom);

class ChatBox {
 public:
  void open(bool team_only);
  // Returns whether it is still open.
  bool draw(Link& link, bool is_open, Instant now);

  // By a person's alias, so that it holds when they leave and come back.
  bool is_muted(std::uint64_t alias) const { return muted_.contains(alias); }
  void toggle_mute(std::uint64_t alias);

 private:
  std::vector<ShownChatLine> remarks_in(const Link& link, bool is_open, Instant now);

  std::set<std::uint64_t> muted_;
  std::string draft_;
  std::uint64_t last_line_shown_ = 0;
  bool team_only_ = false;
};

}  // namespace fracas::screens
