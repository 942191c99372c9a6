#include "client/screens/match/watching.hpp"

#include <algorithm>
#include <vector>

#include "client/view/plane.hpp"
#include "shared/sim/queries.hpp"

namespace fracas::screens {

bool is_watching(const Scene& scene) {
  return !scene.own ||
         (scene.own->respawn_at == never &&
          std::ranges::count(scene.entities, scene.own->character, &EntityState::id) == 0);
}

Point roamed(Point focus, Direction direction, Duration elapsed, const Pack& pack,
             const Match& match) {
  constexpr double views_per_second = 0.9;
  const double seconds = std::min(std::chrono::duration<double>(elapsed).count(), 0.1);
  const double reach = to_pixels(pack.view.x) * views_per_second * seconds;
  const Point moved{focus.x + direction.x * reach, focus.y + direction.y * reach};
  const Box seen = view_around(pack, match, view::vec_of(moved));
  return {to_pixels(seen.left + seen.width() / 2), to_pixels(seen.top + seen.height() / 2)};
}

PlayerId next_player(std::span<const Standing> standings, PlayerId player, int step) {
  std::vector<PlayerId> players(standings.size());
  std::ranges::transform(standings, players.begin(), &Standing::player);
  if (players.empty()) return PlayerId::none;
  std::ranges::sort(players);
  if (step > 0) {
    const auto next = std::ranges::upper_bound(players, player);
    return next == players.end() ? players.front() : *next;
  }
  const auto same = std::ranges::lower_bound(players, player);
  return same == players.begin() ? players.back() : *std::prev(same);
}

const Standing* find_standing(std::span<const Standing> standings, PlayerId player) {
  const auto found = std::ranges::find(standings, player, &Standing::player);
  return found == standings.end() ? nullptr : &*found;
}

}  // namespace fracas::screens
