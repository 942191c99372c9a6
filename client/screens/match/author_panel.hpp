// For the author of a pack: its faults, and what its script prints, in a corner of a local game.
#pragma once

#include <deque>

#include "shared/base/time.hpp"
#include "shared/wire/author_note.hpp"

namespace fracas::screens {

class AuthorPanel {
 public:
  // A fault stays until the pack is saved again, and the other notes fade.
  void add(const AuthorNote& note, Instant now);
  void draw(Instant now) const;

 private:
  struct Line {
    AuthorNote note;
    Instant at;
  };

  std::deque<Line> faults_;
  std::deque<Line> others_;
};

}  // namespace fracas::screens
