#include "client/screens/match/finale_inset.hpp"

#include <algorithm>

#include "client/screens/gui/texture_id.hpp"
#include "client/screens/gui/widgets.hpp"
#include "client/screens/match/watching.hpp"
#include "client/view/wording.hpp"

namespace fracas::screens {
namespace {

// The inset shows about this part of the view, each way.
constexpr float close_up = 0.5F;
constexpr Duration longest_frame = std::chrono::milliseconds{200};

}  // namespace

void FinaleInset::draw(Client& client, Rect area, std::span<const Standing> standings,
                       Duration elapsed) {
  const sf::Vector2f inset{area.width(), area.height()};
  const sf::Vector2f view{static_cast<float>(to_pixels(pack_->view.x)),
                          static_cast<float>(to_pixels(pack_->view.y))};
  const float fitting = std::min(inset.x / view.x, inset.y / view.y);
  const sf::Vector2f size{std::max(view.x * fitting / close_up, inset.x),
                          std::max(view.y * fitting / close_up, inset.y)};
  const sf::Vector2u pixels{size};
  if (picture_.getSize() != pixels && !picture_.create(pixels.x, pixels.y)) return;

  elapsed = std::min(elapsed, longest_frame);
  if (playback_.advance(elapsed)) view_.cut();
  const Scene& scene = playback_.scene();
  picture_.clear(palette::ink);
  view_.draw(picture_, scene, {.followed = playback_.protagonist(), .standings = standings},
             {.shake = client.settings->screen_shake, .hud = false}, elapsed);
  picture_.display();
  client.window.setActive();

  const sf::Vector2f wanted = view_.to_screen(scene.focus) - inset / 2.F;
  const sf::Vector2f corner{std::clamp(wanted.x, 0.F, size.x - inset.x),
                            std::clamp(wanted.y, 0.F, size.y - inset.y)};
  // OpenGL draws into a texture from its bottom row up.
  ImGui::GetWindowDrawList()->AddImageRounded(
      id_of(picture_.getTexture()), area.min, area.max, {corner.x / size.x, 1 - corner.y / size.y},
      {(corner.x + inset.x) / size.x, 1 - (corner.y + inset.y) / size.y}, IM_COL32_WHITE, dp(10));

  const Standing* protagonist = find_standing(standings, playback_.protagonist());
  std::string caption = playback_.has_blow() ? "The final blow" : "The finish";
  if (protagonist) caption += "  ·  " + isolated(protagonist->name);
  const float width = std::min(measure(caption, TextSize::small).x + dp(20), inset.x - dp(16));
  const Rect label{{area.min.x + dp(8), area.min.y + dp(8)},
                   {area.min.x + dp(8) + width, area.min.y + dp(32)}};
  fill(label, palette::panel, 12);
  write_in(label, caption, {TextSize::small, palette::paper, Align::centre});
}

}  // namespace fracas::screens
