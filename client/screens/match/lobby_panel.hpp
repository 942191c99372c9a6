// What shows over the world before a match, and while a called vote is on.
#pragma once

#include "client/link/link.hpp"
#include "client/screens/input/bindings.hpp"

namespace fracas::screens {

// Whether the room will take this player's word that they are ready.
[[nodiscard]] bool may_get_ready(const Link& link);
// Such as "R: ready", or the way through the menu if no control has that action.
[[nodiscard]] std::string key_hint(const Layout& layout, Action action, std::string_view what);
// Such as "Kick Ada?".
[[nodiscard]] std::string question_of(const VoteCount& vote);

// Who is here and who is ready, and what the room waits for.
void draw_lobby(const Link& link, const Layout& layout);
void draw_countdown(const Link& link);
void draw_called_vote(const VoteCount& vote, const Layout& layout);

}  // namespace fracas::screens
