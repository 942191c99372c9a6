#include "client/screens/match/podium.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "client/screens/gui/portrait.hpp"
#include "client/screens/match/standings.hpp"

namespace fracas::screens {
namespace {

constexpr float rise_seconds = 0.5F;
constexpr float hops_per_second = 1.6F;

void draw_step(Client& client, Rect column, const Medallist& medallist, float seconds) {
  static const std::array metals{palette::gold, sf::Color{0xc9, 0xd2, 0xe6},
                                 sf::Color{0xd9, 0x92, 0x5b}};
  const Standing& standing = *medallist.standing;
  const sf::Color metal = metals.at(medallist.place - 1);
  const float risen = 1 - std::pow(1 - std::min(seconds / rise_seconds, 1.F), 3.F);
  const float height = (0.5F - 0.1F * static_cast<float>(medallist.place)) * (0.5F + risen / 2);
  const Rect step = column.band(1 - height, 1).grown(-dp(2));
  fill(step, mixed(metal, theme::well, 0.55F), 6);
  fill({step.min, {step.max.x, step.min.y + dp(7)}}, metal, 4);
  write_in(step.lowered(dp(3)), std::to_string(medallist.place),
           {TextSize::heading, metal, Align::centre, true});

  const float hop =
      medallist.has_won
          ? dp(7) * std::abs(std::sin(seconds * hops_per_second * std::numbers::pi_v<float>))
          : 0;
  const Rect body{{column.min.x, step.min.y - column.width()}, {column.max.x, step.min.y}};
  draw_portrait(client, body.lowered(-hop), standing.appearance, player_colour(standing),
                medallist.has_won ? Pose::cheer : Pose::idle);
  write_in({{column.min.x, body.min.y - dp(28)}, {column.max.x, body.min.y - dp(8)}}, standing.name,
           {TextSize::small, medallist.has_won ? palette::gold : palette::paper, Align::centre});
}

}  // namespace

void draw_podium(Client& client, Rect area, const Scores& scores, Duration age) {
  fill(area, theme::well);
  // The best in the middle, the second on the left.
  constexpr std::array lefts{1 / 3.F, 0.F, 2 / 3.F};
  for (std::size_t step = 0;
       const Medallist& medallist : podium_of(scores.match, scores.standings)) {
    const float left = lefts.at(step++);
    draw_step(client, area.grown(-dp(8)).strip(left, left + 1 / 3.F), medallist,
              std::chrono::duration<float>{age}.count());
  }
}

}  // namespace fracas::screens
