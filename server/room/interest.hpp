// Which part of the world a client is shown.
#pragma once

#include <optional>
#include <vector>

#include "server/room/seats.hpp"

namespace fracas {

// Around its own character, or else where it asks to look. It notes in the seat whom that follows.
[[nodiscard]] Viewpoint viewpoint_of(const World& world, const Pack& pack, Seat& seat,
                                     const std::optional<PlayerState>& own, RoomTick room_tick);

// Replaces `crumbles` with those in view; the nearest if they are too many.
void gather_crumbles(const World& world, const Pack& pack, const Viewpoint& viewpoint,
                     std::vector<Crumble>& crumbles);

}  // namespace fracas
