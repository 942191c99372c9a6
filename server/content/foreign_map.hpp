// Makes a map playable that was not made for its pack, such as one from another game.
#pragma once

#include "server/content/draft.hpp"

namespace fracas {

// Leaves out the objects that the pack can't place, and adds spawn points if there are none. It
// warns of both.
void adapt_to_pack(proto::Map& map, Draft& draft);

}  // namespace fracas
