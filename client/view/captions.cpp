#include "client/view/captions.hpp"

#include <fmt/core.h>

namespace fracas::view {
namespace {

constexpr double caption_ticks = 42;
constexpr double adding_ticks = 20;
constexpr double caption_rise = 34;
constexpr float first_zoom = 1.3F;
// Of a digit, in ems. So there is no need to shape a caption that may be left out.
constexpr float widest_digit = 0.7F;

}  // namespace

sf::FloatRect path_of(const FrameContext& frame, const Caption& caption) {
  const float size = caption.size * frame.unit * first_zoom;
  const float rise = frame.viewport.to_screen(caption_rise * frame.art.grain);
  return area_around(frame.viewport.to_screen(caption.at) - Spot(0, rise / 2),
                     {size * widest_digit * static_cast<float>(caption.text.size()), size + rise});
}

void Captions::advance(double now) {
  std::erase_if(shown_, [&](const Caption& each) { return now - each.born >= caption_ticks; });
}

void Captions::add(const FrameContext& frame, Caption caption) {
  caption.born = frame.now;
  const Point wanted = caption.at;
  const double lane = path_of(frame, caption).width / frame.viewport.scale;
  const auto is_in_way = [&](const Caption& other) {
    return path_of(frame, other).intersects(path_of(frame, caption));
  };
  for (const double side : {0.0, 0.6, -0.6, 1.2, -1.2, 1.8, -1.8, 0.0}) {
    caption.at = wanted + Point{side * lane, 0};
    if (std::ranges::none_of(shown_, is_in_way)) break;
  }
  const auto goes_first = [&](const Caption& other) {
    return other.size > caption.size && is_in_way(other);
  };
  if (std::ranges::any_of(shown_, goes_first)) return;
  std::erase_if(shown_, is_in_way);
  if (shown_.size() == max_captions)
    shown_.erase(std::ranges::min_element(shown_, {}, &Caption::size));
  shown_.push_back(std::move(caption));
}

void Captions::add_damage(const FrameContext& frame, Caption caption) {
  const auto earlier = std::ranges::find_if(shown_, [&](const Caption& each) {
    return each.hurt == caption.hurt && each.colour == caption.colour &&
           frame.now - each.born < adding_ticks;
  });
  if (earlier != shown_.end()) {
    caption.damage += earlier->damage;
    shown_.erase(earlier);
  }
  caption.text = fmt::format("-{}", caption.damage);
  add(frame, std::move(caption));
}

void Captions::draw(Painter& painter, const FrameContext& frame) const {
  for (const Caption& caption : shown_) {
    const double age = frame.now - caption.born;
    const float share = ramp(age, 0, caption_ticks);
    const Point rise{0, -caption_rise * frame.art.grain * eased(share)};
    painter.text(caption.text, frame.viewport.to_screen(caption.at + rise),
                 {.size = caption.size * frame.unit,
                  .colour = faded(caption.colour, 1 - ramp(share, 0.65, 1)),
                  .align = Align::centre,
                  .zoom = std::lerp(first_zoom, 1.F, eased(ramp(age, 0, 10)))});
  }
}

}  // namespace fracas::view
