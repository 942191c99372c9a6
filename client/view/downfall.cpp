#include "client/view/downfall.hpp"

#include "client/view/panels.hpp"
#include "client/view/readouts.hpp"

namespace fracas::view {

void Downfall::update(const FrameContext& frame) {
  for (const Outcome& outcome : frame.scene.outcomes) {
    if (outcome.type == OutcomeType::defeat && frame.is_subject(outcome.target.player)) {
      cause_ = sentence_for(frame, outcome);
    } else if (outcome.type == OutcomeType::spawn && frame.is_subject(outcome.actor.player)) {
      cause_.clear();
    }
  }
}

void Downfall::draw(Painter& painter, const FrameContext& frame) const {
  const std::string notice = respawn_notice(frame);
  if (notice.empty()) return;
  const float unit = frame.unit;
  const TextStyle style{.size = 24 * unit, .align = Align::centre};
  const float cause_width = width_of(painter, cause_, 14 * unit);
  const Spot size{std::max(cause_width, painter.width_of(notice, style)) + 44 * unit,
                  (cause_.empty() ? 48.F : 72.F) * unit};
  const sf::FloatRect panel = area_around({frame.window.x / 2, frame.window.y * 0.7F}, size);
  painter.panel(panel, 14 * unit);
  draw_sentence(painter, cause_, {(frame.window.x - cause_width) / 2, panel.top + 19 * unit},
                14 * unit, 1);
  painter.text(notice, {frame.window.x / 2, panel.top + size.y - 24 * unit}, style);
}

}  // namespace fracas::view
