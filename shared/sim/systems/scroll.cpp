// The endless shaft. Stairs stay where they are and the view descends, which keeps prediction
// exact.
#include <algorithm>

#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

Fixed next_view_top(const Step& step) {
  const Fixed top = step.world.match.view_top;
  if (!step.pack.scroll || is_over(step.world)) return top;
  return std::min(top + scroll_speed(*step.pack.scroll, top), deepest_view);
}

KindId random_stair(const Scroll& scroll, Random& random) {
  std::int32_t total = 0;
  for (const Stair& stair : scroll.stairs) total += stair.weight;
  std::int32_t drawn = random.below(total);
  return std::ranges::find_if(scroll.stairs,
                              [&](const Stair& stair) {
                                drawn -= stair.weight;
                                return drawn < 0;
                              })
      ->kind;
}

}  // namespace

void scroll_view(Step& step) { step.world.match.view_top = next_view_top(step); }

void score_depth(Step& step) {
  const std::int32_t descended = floor_divide(next_view_top(step), pixels(1)) -
                                 floor_divide(step.world.match.view_top, pixels(1));
  if (descended == 0) return;
  for_each_character(step, [&](const Entity& character, std::size_t) {
    award(step, character.player, descended);
  });
}

void lay_stairs(Step& step) {
  if (!step.pack.scroll) return;
  const Scroll& scroll = *step.pack.scroll;
  World& world = step.world;
  const Box field = field_of(step.pack, world.match);
  Fixed& y = world.match.next_stair_y;
  // Well ahead of the view, so that a client knows a stair before its player can reach it.
  const Fixed horizon = field.bottom + field.height() / 2;
  for (y = std::max(y, field.top + scroll.spacing / 2); y < horizon; y += scroll.spacing) {
    const bool in_first_view = y < step.pack.view.y;
    const KindId kind = in_first_view ? scroll.stairs[0].kind : random_stair(scroll, world.random);
    const Box box = step.pack[kind].hitbox.bounds();
    spawn(step, kind, {world.random.between(field.left - box.left, field.right - box.right), y});
  }
}

}  // namespace fracas
