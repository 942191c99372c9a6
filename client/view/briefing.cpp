#include "client/view/briefing.hpp"

#include "client/view/readouts.hpp"
#include "client/view/tags.hpp"

namespace fracas::view {
namespace {

constexpr float briefing_fade_seconds = 0.2F;
constexpr std::size_t most_goal_lines = 4;
// In units of the interface. It leaves room for the lobby beside it, and a notice below.
constexpr float widest_briefing = 610;
constexpr float narrowest_briefing = 300;
constexpr float kept_free_below = 110;
constexpr float briefing_padding = 14;
constexpr float briefing_pitch = 28;
constexpr float key_height = 22;

// The width of the bar beside a narrow stage, if there is room in it.
std::optional<float> room_beside_stage(const FrameContext& frame) {
  const float room = frame.viewport.stage.left - 2 * briefing_padding * frame.unit;
  return room >= narrowest_briefing * frame.unit ? std::optional{room} : std::nullopt;
}

// The lines of the goal, and the rows of keys under them.
class BriefingCard {
 public:
  BriefingCard(Painter& painter, const FrameContext& frame)
      : painter_(painter),
        goal_(frame.art.goal),
        unit_(frame.unit),
        room_(std::min(widest_briefing * unit_,
                       room_beside_stage(frame).value_or(frame.window.x * 0.92F)) -
              2 * briefing_padding * unit_),
        lines_(even_lines()) {
    std::vector<KeyHint> hints = key_hints(frame.pack, frame.viewer.keys);
    float total = 0;
    for (const KeyHint& hint : hints) total += width_of(hint);
    // Rows of about the same length look better than a full one and a stub.
    const float even = total / std::max(1.F, std::ceil(total / room_));
    for (KeyHint& hint : hints) {
      const float width = width_of(hint);
      if (rows_.empty() || rows_.back().width >= even || rows_.back().width + width > room_)
        rows_.emplace_back();
      rows_.back().width += width;
      rows_.back().hints.push_back(std::move(hint));
    }
  }

  bool empty() const { return lines_.empty() && rows_.empty(); }

  Spot size() const {
    float width = 0;
    for (const TextRange line : lines_)
      width = std::max(width, painter_.width_of(goal_, goal_style(1), line));
    for (const Row& row : rows_) width = std::max(width, row.width);
    const auto count = static_cast<float>(lines_.size() + rows_.size());
    return {width + 2 * briefing_padding * unit_,
            (count * briefing_pitch + briefing_padding) * unit_};
  }

  void draw(const sf::FloatRect& area, float opacity) const {
    painter_.panel(area, 14 * unit_, opacity);
    Spot middle{centre_of(area).x, area.top + (briefing_padding + briefing_pitch) / 2 * unit_};
    for (const TextRange line : lines_) {
      painter_.text(goal_, middle, goal_style(opacity), line);
      middle.y += briefing_pitch * unit_;
    }
    for (const Row& row : rows_) {
      Spot at = middle - Spot(row.width / 2 - 8 * unit_, 0);
      for (const auto& [key, action] : row.hints) {
        at.x += painter_.key(key, at, key_height * unit_, opacity) + 6 * unit_;
        at.x += painter_.text(action, at, action_style(opacity)) + 16 * unit_;
      }
      middle.y += briefing_pitch * unit_;
    }
  }

 private:
  struct Row {
    std::vector<KeyHint> hints;
    float width = 0;
  };

  // As narrow as takes no more lines, so that no word is left alone on the last.
  std::vector<TextRange> even_lines() const {
    TextStyle style = goal_style(1);
    std::vector<TextRange> lines = painter_.lines_of(goal_, style, most_goal_lines);
    while (lines.size() > 1 && lines.size() < most_goal_lines) {
      style.max_width *= 0.9F;
      std::vector<TextRange> narrower = painter_.lines_of(goal_, style, most_goal_lines);
      if (narrower.size() > lines.size() || style.max_width < room_ / 2) break;
      lines = std::move(narrower);
    }
    return lines;
  }

  TextStyle goal_style(float opacity) const {
    return {.size = 16 * unit_,
            .colour = faded(palette::paper, opacity),
            .align = Align::centre,
            .max_width = room_,
            .outlined = false};
  }

  TextStyle action_style(float opacity) const {
    return {.size = 13 * unit_, .colour = faded(palette::muted, opacity), .outlined = false};
  }

  float width_of(const KeyHint& hint) const {
    return painter_.key_width(hint.key, key_height * unit_) +
           painter_.width_of(hint.action, action_style(1)) + 22 * unit_;
  }

  Painter& painter_;
  std::string_view goal_;
  float unit_;
  float room_;
  std::vector<TextRange> lines_;
  std::vector<Row> rows_;
};

std::vector<sf::FloatRect> places_for(Spot size, const FrameContext& frame) {
  const float unit = frame.unit;
  if (room_beside_stage(frame)) {
    const float right = frame.viewport.stage.left - briefing_padding * unit;
    return {{{right - size.x, notices_top * unit}, size}};
  }
  const float left = (frame.window.x - size.x) / 2;
  return {{{left, notices_top * unit}, size},
          {{left, frame.window.y - kept_free_below * unit - size.y}, size}};
}

bool covers_hero(const sf::FloatRect& area, const FrameContext& frame) {
  if (!frame.hero || !area.intersects(frame.viewport.stage)) return false;
  return area.intersects(grown(figure_of(frame, *frame.hero), 20 * frame.unit));
}

}  // namespace

void Briefing::update(Painter& painter, const FrameContext& frame, Duration elapsed) {
  // A script that names no goal does its own teaching, as the tutorial does.
  if (frame.pack.script && frame.art.goal.empty()) return;
  // A frame that took long, as while a map loads, wasn't spent reading.
  elapsed = std::min<Duration>(elapsed, std::chrono::milliseconds{250});
  const bool plays = frame.scene.own && !frame.is_over();
  if (plays) owed_ = frame.viewer.awaits_play ? Duration{} : std::max(owed_ - elapsed, Duration{});
  const bool is_due = plays && (frame.viewer.awaits_play || owed_ > Duration{});
  const float step = std::chrono::duration<float>(elapsed).count() / briefing_fade_seconds;
  opacity_ = std::clamp(opacity_ + (is_due ? step : -step), 0.F, 1.F);

  area_.reset();
  if (opacity_ == 0) return;
  const BriefingCard card{painter, frame};
  if (card.empty()) return;
  // It stays where it is until the character comes there.
  const std::vector<sf::FloatRect> places = places_for(card.size(), frame);
  for (std::size_t tries = 0; tries < places.size() && !area_; ++tries) {
    const std::size_t place = (place_ + tries) % places.size();
    if (covers_hero(places[place], frame)) continue;
    area_ = places[place];
    place_ = place;
  }
}

float Briefing::draw(Painter& painter, const FrameContext& frame, float top) const {
  if (!area_) return top;
  BriefingCard{painter, frame}.draw(*area_, opacity_);
  return area_->contains(frame.window.x / 2, top + 1) ? area_->top + area_->height : top;
}

}  // namespace fracas::view
