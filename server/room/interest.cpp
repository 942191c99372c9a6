#include "server/room/interest.hpp"

#include <algorithm>

#include "shared/sim/queries.hpp"
#include "shared/sim/view_margin.hpp"

namespace fracas {
namespace {

const Entity* character_in_play(const World& world, const Player* player) {
  const Entity* character = player ? &character_of(world, *player) : nullptr;
  return character && (in_play(*character) || player->respawn_at != never) ? character : nullptr;
}

// Whom the client asks for, else whom it followed before, else the best who is in play.
const Entity* character_to_follow(const World& world, PlayerId wanted, PlayerId followed) {
  for (const PlayerId id : {wanted, followed}) {
    if (const Entity* character = character_in_play(world, find_player(world, id)))
      return character;
  }
  const Player* best = nullptr;
  for (const Player& player : world.players) {
    if ((!best || player.score > best->score) && character_in_play(world, &player)) best = &player;
  }
  return character_in_play(world, best);
}

}  // namespace

Viewpoint viewpoint_of(const World& world, const Pack& pack, Seat& seat,
                       const std::optional<PlayerState>& own, RoomTick room_tick) {
  const auto& [follow, roam] = seat.channel()->view_request();
  const Entity* subject = own ? &own->character : nullptr;
  if (is_watching(own))
    subject = roam ? nullptr : character_to_follow(world, follow, seat.followed);
  seat.followed = subject ? subject->player : PlayerId::none;
  if (subject || roam) seat.focus = subject ? subject->position : *roam;

  // The client's view is ahead of the snapshot, so it gets what will have come into it by then.
  const Ticks lead = room_tick - std::max(seat.channel()->seen(), room_tick - longest_rewind);
  const Vec heading = subject ? seat.focus + subject->velocity * lead.count() : seat.focus;
  const Box view = view_around(pack, world.match, seat.focus);
  Vec shift = view_around(pack, world.match, heading).centre() - view.centre();
  if (pack.scroll) shift.y = pack.scroll->max_speed * longest_rewind.count();
  const Fixed margin = roam ? pack.view.x / 4 : view_margin(pack);
  return {grown(swept(view, shift), margin), seat.focus, seat.player()};
}

void gather_crumbles(const World& world, const Pack& pack, const Viewpoint& viewpoint,
                     std::vector<Crumble>& crumbles) {
  crumbles.clear();
  if (world.crumbles.empty()) return;
  const Terrain& terrain = pack[world.match.map].terrain;
  const CellRange cells = terrain.cells_under(viewpoint.area);
  for (auto crumble = std::ranges::lower_bound(world.crumbles, cells.first, {}, &Crumble::cell);
       crumble != world.crumbles.end() && crumble->cell <= cells.last; ++crumble) {
    if (crumble->cell.row >= cells.first.row && crumble->cell.row <= cells.last.row) {
      crumbles.push_back(*crumble);
    }
  }
  if (crumbles.size() <= max_crumbles_in_view) return;
  std::ranges::sort(crumbles, {}, [&](const Crumble& crumble) {
    return squared(terrain.box_of(crumble.cell).centre() - viewpoint.focus);
  });
  crumbles.resize(max_crumbles_in_view);
  std::ranges::sort(crumbles, {}, &Crumble::cell);
}

}  // namespace fracas
