#include "client/view/banners.hpp"

#include <fmt/core.h>

#include "client/view/announcements.hpp"
#include "client/view/briefing.hpp"
#include "client/view/panels.hpp"
#include "client/view/verdict.hpp"

namespace fracas::view {
namespace {

constexpr double banner_ticks = 2.2 * ticks_per_second;
constexpr double announcement_ticks = 3 * ticks_per_second;
constexpr std::size_t most_announcements = 2;

// Of a notice that fades in, stays, and fades out by `life`.
float presence(double age, double life) { return ramp(age, 0, 10) * ramp(age, life, life - 24); }

// Large words on a band that opens from its middle.
void draw_ribbon(Painter& painter, std::string_view words, Spot centre, float size, double age,
                 float opacity) {
  const float arrival = eased(ramp(age, 0, 18));
  for (const float side : {-1.F, 1.F}) {
    const Spot end = centre + Spot(side * size * 6 * arrival, 0);
    painter.symbol(Symbol::fade, corners_along(end, centre, size * 1.5F),
                   faded(palette::panel, opacity));
  }
  painter.text(words, centre,
               {.size = size,
                .colour = faded(palette::gold, opacity),
                .align = Align::centre,
                .zoom = 1.6F - 0.6F * arrival});
}

}  // namespace

void Banners::update(const FrameContext& frame) {
  if (frame.is_over() && !ended_at_) ended_at_ = frame.now;
  std::erase_if(announced_,
                [&](const Announced& each) { return frame.now - each.at >= announcement_ticks; });
  for (const Outcome& outcome : frame.scene.outcomes) {
    if (const BannerArt* banner = banner_of(frame, outcome); banner && !banner->minor) {
      if (announced_.size() == most_announcements) announced_.pop_front();
      announced_.push_back({announcement(frame, *banner, outcome), frame.now});
    } else if (outcome.type == OutcomeType::wave) {
      wave_ = outcome.amount;
      wave_at_ = frame.now;
    }
  }
  downfall_.update(frame);
}

void Banners::draw(Painter& painter, const FrameContext& frame, float top) const {
  if (frame.is_over()) return;
  draw_announcements(painter, frame, draw_wave(painter, frame, top));
  downfall_.draw(painter, frame);
}

void Banners::draw_verdict(Painter& painter, const FrameContext& frame) const {
  if (!ended_at_) return;
  const double age = frame.now - *ended_at_;
  const float size = 46 * frame.unit;
  draw_ribbon(painter, verdict_words(frame.pack, frame.scene.match, frame.viewer.standings),
              {frame.window.x / 2, notices_top * frame.unit + size}, size, age, ramp(age, 0, 10));
}

float Banners::draw_wave(Painter& painter, const FrameContext& frame, float top) const {
  const double age = frame.now - wave_at_;
  const float opacity = presence(age, banner_ticks);
  if (opacity == 0) return top;
  // Where waves are only in the way of a brawl, they don't shout.
  const float size = (frame.pack.rules.goal == Goal::survive ? 46.F : 24.F) * frame.unit;
  draw_ribbon(painter, fmt::format("Wave {}", wave_), {frame.window.x / 2, top + size}, size, age,
              opacity);
  return top + 2 * size;
}

void Banners::draw_announcements(Painter& painter, const FrameContext& frame, float top) const {
  const float pitch = 48 * frame.unit;
  for (const auto& [sentence, at] : announced_) {
    const double age = frame.now - at;
    const float opacity = presence(age, announcement_ticks);
    float size = 26 * frame.unit;
    size *=
        std::min(1.F, frame.window.x * 0.85F / std::max(width_of(painter, sentence, size), 1.F));
    const float width = width_of(painter, sentence, size);
    const Spot centre{frame.window.x / 2, top + pitch * 0.6F};
    painter.panel(area_around(centre, {width + size * 1.6F, size * 1.6F}), size * 0.8F, opacity);
    draw_sentence(painter, sentence, centre - Spot(width / 2, 0), size, opacity);
    top += pitch * ramp(age, announcement_ticks, announcement_ticks - 8);
  }
}

void draw_wound(Painter& painter, const FrameContext& frame) {
  if (!frame.hero) return;
  const sf::Color colour = faded(palette::harm, 0.4F * (1 - ramp(frame.hero->since_hurt, 0, 22)));
  const sf::FloatRect& stage = frame.viewport.stage;
  const Spot centre = centre_of(stage);
  for (const float side : {-0.5F, 0.5F}) {
    const Spot across{side * stage.width, 0};
    const Spot down{0, side * stage.height};
    painter.symbol(Symbol::fade,
                   corners_along(centre + across * 0.75F, centre + across, stage.height), colour);
    painter.symbol(Symbol::fade, corners_along(centre + down * 0.7F, centre + down, stage.width),
                   colour);
  }
}

}  // namespace fracas::view
