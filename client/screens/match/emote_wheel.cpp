#include "client/screens/match/emote_wheel.hpp"

#include <cmath>

#include "client/screens/client.hpp"
#include "client/screens/gui/panels.hpp"
#include "client/screens/gui/portrait.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

constexpr float wheel_radius = 150;
constexpr float hub_share = 0.28F;
// The two keys of a diagonal are never let go of at the very same time.
constexpr std::chrono::milliseconds time_to_let_go{120};
constexpr double sector = view::full_circle / emote_count;

Emote emote_toward(sf::Vector2f way) {
  const auto sectors = std::lround(std::atan2(way.x, -way.y) / sector + emote_count);
  return static_cast<Emote>(static_cast<std::size_t>(sectors) % emote_count + 1);
}

float length_of(sf::Vector2f way) { return std::hypot(way.x, way.y); }

void draw_wheel(Client& client, sf::Vector2f centre, Emote choice) {
  const float radius = dp(wheel_radius);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto disc = [&](sf::Vector2f at, float size, sf::Color colour) {
    list.AddCircleFilled({at.x, at.y}, size, packed(colour), 48);
  };
  disc(centre, radius, faded(palette::ink, 0.6F));
  disc(centre, radius * hub_share, faded(theme::raised, choice == Emote::none ? 0.8F : 0.3F));
  for (std::size_t place = 0; place < emote_count; ++place) {
    const auto emote = static_cast<Emote>(place + 1);
    const sf::Vector2f at =
        centre +
        view::spot_of(view::heading(static_cast<double>(place) * sector - view::full_circle / 4)) *
            (radius * 0.7F);
    const float size = radius * (emote == choice ? 0.29F : 0.22F);
    disc(at, size + dp(2), palette::ink);
    disc(at, size, emote == choice ? palette::paper : mixed(theme::raised, palette::paper, 0.25F));
    draw_cutout(client, view::cutout_of(emote, at, size * 2.9F));
  }
}

}  // namespace

bool EmoteWheel::press(Control control, Action action) {
  if (action == Action::emote && !is_open()) {
    opener_ = control;
  } else if (is_direction(action) && is_open()) {
    directions_.emplace_back(control, action);
    if (steered() != Emote::none) choice_ = steered();
  } else {
    return false;
  }
  return true;
}

Emote EmoteWheel::release(Control control) {
  if (std::erase_if(directions_, [&](const auto& held) { return held.first == control; }) > 0)
    released_at_ = now_;
  if (opener_ != control) return Emote::none;
  const Emote chosen = choice_;
  close();
  diagnostic(Severity::debug, {}, "chose emote {}", index_of(chosen));
  return chosen;
}

void EmoteWheel::point(sf::Vector2f offset) {
  choice_ = length_of(offset) < hub_share ? Emote::none : emote_toward(offset);
}

void EmoteWheel::advance(Instant now, std::optional<sf::Vector2f> tilt) {
  now_ = now;
  if (is_open() && tilt) choice_ = emote_toward(*tilt);
  if (!released_at_ || now - *released_at_ < time_to_let_go) return;
  released_at_.reset();
  if (steered() != Emote::none) choice_ = steered();
}

Emote EmoteWheel::steered() const {
  const auto held = [&](Action action) {
    return std::ranges::any_of(directions_, [&](const auto& each) { return each.second == action; })
               ? 1.F
               : 0.F;
  };
  const sf::Vector2f way{held(Action::right) - held(Action::left),
                         held(Action::down) - held(Action::up)};
  return way == sf::Vector2f{} ? Emote::none : emote_toward(way);
}

void EmoteWheel::draw(Client& client) {
  if (!is_open()) return;
  const sf::Vector2f window{client.window.getSize()};
  const float radius = dp(wheel_radius);
  const auto pixel = is_on_pad(*opener_) ? std::nullopt : client.devices.pointer();
  const sf::Vector2f pointer = pixel ? sf::Vector2f{*pixel} : window / 2.F;
  if (!centre_) {
    const auto inside = [&](float at, float side) {
      const float margin = std::min(radius + dp(12), side / 2);
      return std::clamp(at, margin, side - margin);
    };
    centre_ = {inside(pointer.x, window.x), inside(pointer.y, window.y)};
    resting_pointer_ = pointer;
  }
  if (length_of(pointer - *resting_pointer_) > dp(4)) {
    resting_pointer_ = pointer;
    point((pointer - *centre_) / radius);
  }
  const float side = 2 * wheel_radius + 16;
  const sf::Vector2f offset = (*centre_ - window / 2.F) * (wheel_radius / radius);
  const Panel panel{"Emotes",
                    {.width = side,
                     .height = side,
                     .offset = {offset.x, offset.y},
                     .padding = {0, 0},
                     .opacity = 0,
                     .takes_input = false}};
  draw_wheel(client, *centre_, choice_);
  if (pixel && choice_ == Emote::none) {
    ImGui::GetWindowDrawList()->AddCircleFilled({pointer.x, pointer.y}, dp(6),
                                                packed(palette::gold));
  }
}

}  // namespace fracas::screens
