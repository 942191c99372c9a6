// A listed room in words, for the Join page and for `--list`.
#pragma once

#include <string>

#include "client/connection/server_query.hpp"

namespace fracas::screens {

// Such as "Trail · Forest Path". A listing has only names, so what is not built in gets its name
// written as a title.
[[nodiscard]] std::string course_of(const ListedRoom& room);

// Such as "password · 3 of 8 players, 2 bots".
[[nodiscard]] std::string attendance_of(const ListedRoom& room);

}  // namespace fracas::screens
