#include "client/view/panels.hpp"

#include <utility>

#include <fmt/core.h>

#include "client/view/readouts.hpp"
#include "client/view/wording.hpp"

namespace fracas::view {
namespace {

constexpr std::size_t leaders_shown = 3;

TextStyle phrase_style(const Phrase& phrase, float size, float opacity) {
  return {.size = size,
          .colour = faded(phrase.colour, opacity),
          .max_width = size * phrase.most_ems,
          .outlined = false};
}

void draw_hp(Painter& painter, const FrameContext& frame, Spot corner) {
  constexpr int most_notches = 20;
  const float unit = frame.unit;
  const int most = frame.pack[frame.pack.player_kind].hp;
  const int hp = frame.hero ? frame.hero->state->hp : 0;
  const float share = static_cast<float>(hp) / static_cast<float>(most);
  const float shock = frame.hero ? 1 - ramp(frame.hero->since_hurt, 0, 18) : 0;
  const float pulse = hp > 0 && share <= 0.35F ? std::max(0.F, swing(frame.now, 36)) : 0;

  painter.panel({corner, Spot(vitals_width, 40) * unit}, 20 * unit);
  painter.symbol(Symbol::heart, corner + Spot(23, 21) * unit, (32 + 10 * shock + 5 * pulse) * unit,
                 hp > 0 ? palette::harm : palette::muted);
  const TextStyle number{.size = 20 * unit};
  painter.text(std::to_string(hp), corner + Spot(44, 20) * unit, number);
  const float left = 52 * unit + painter.width_of(std::to_string(most), number);
  const sf::FloatRect bar{corner.x + left, corner.y + 11 * unit, (vitals_width - 12) * unit - left,
                          18 * unit};
  painter.rounded(grown(bar, unit), bar.height, faded(palette::muted, 0.5F));
  painter.gauge(bar, share, mixed(palette::harm, sf::Color::White, shock));
  const sf::FloatRect inside = grown(bar, -bar.height / 7);
  for (int notch = 1; notch < hp && most <= most_notches; ++notch) {
    const float x =
        inside.left + inside.width * static_cast<float>(notch) / static_cast<float>(most);
    painter.fill({std::round(x - unit), inside.top, std::round(2 * unit), inside.height},
                 faded(palette::ink, 0.6F));
  }
}

void draw_slot(Painter& painter, const FrameContext& frame, const SkillSlot& slot,
               const sf::FloatRect& area) {
  const float unit = frame.unit;
  const SkillArt& art = frame.art[slot.skill];
  if (slot.chosen) painter.rounded(grown(area, 2.5F * unit), 12.5F * unit, palette::gold);
  painter.panel(area, 10 * unit);
  if (slot.chosen) painter.rounded(area, 10 * unit, {0x3a, 0x30, 0x58});
  const float opacity = slot.waiting > 0 ? 0.5F : 1;
  const sf::FloatRect icon = area_around(centre_of(area) - Spot(0, 2 * unit), Spot(34, 34) * unit);
  if (art.icon.empty()) painter.symbol(Symbol::star, corners_of(icon), faded(art.colour, opacity));
  painter.piece(art.icon, corners_of(icon), faded(sf::Color::White, opacity));
  const sf::FloatRect bar{area.left + 7 * unit, area.top + area.height - 7 * unit,
                          (area.width - 14 * unit) * (1 - slot.waiting), 3 * unit};
  painter.rounded(bar, bar.height, slot.waiting > 0 ? palette::paper : art.colour);
  if (const auto& keys = frame.viewer.keys.weapons; index_of(slot.skill) < keys.size()) {
    painter.text(keys[index_of(slot.skill)], {area.left + 4 * unit, area.top + 9 * unit},
                 {.size = 12 * unit, .max_width = area.width - 8 * unit});
  }
}

void draw_slots(Painter& painter, const FrameContext& frame, Spot corner) {
  const float side = 46 * frame.unit;
  const float left = corner.x;
  for (bool was_second = false; const SkillSlot& slot : slots_of(frame)) {
    if (std::exchange(was_second, slot.second) != slot.second && corner.x > left)
      corner.x += 8 * frame.unit;
    draw_slot(painter, frame, slot, {corner, {side, side}});
    corner.x += side + 7 * frame.unit;
  }
}

void draw_effects_left(Painter& painter, const FrameContext& frame, Spot corner) {
  const float unit = frame.unit;
  for (const EffectLeft& effect : effects_left(frame)) {
    const std::string words = effect.seconds > 0
                                  ? fmt::format("{}  {}", effect.name, effect.seconds)
                                  : std::string{effect.name};
    const TextStyle style{.size = 13 * unit, .colour = legible(effect.colour), .outlined = false};
    painter.panel({corner, {painter.width_of(words, style) + 38 * unit, 24 * unit}}, 12 * unit);
    painter.symbol(Symbol::spark, corner + Spot(14, 12) * unit, 18 * unit, effect.colour);
    painter.text(words, corner + Spot(27, 12) * unit, style);
    corner.y += 28 * unit;
  }
}

void draw_team_scores(Painter& painter, const FrameContext& frame, const sf::FloatRect& clock) {
  const float unit = frame.unit;
  const Standing* own = frame.standing_of(frame.subject);
  for (int i = 0; i < frame.pack.rules.teams; ++i) {
    const auto team = static_cast<Team>(i + 1);
    const int steps_out = i / 2;
    const float away = clock.width / 2 + (40 + 74 * static_cast<float>(steps_out)) * unit;
    const Spot centre{centre_of(clock).x + (i % 2 == 0 ? -away : away), clock.top + 20 * unit};
    const sf::FloatRect chip = area_around(centre, Spot(64, 34) * unit);
    const bool is_own = own && own->team == team;
    painter.rounded(grown(chip, 3 * unit), 12 * unit, is_own ? palette::gold : palette::ink);
    painter.rounded(chip, 9 * unit, team_colour(team));
    painter.text(std::to_string(frame.scene.match.team_scores[static_cast<std::size_t>(i)]), centre,
                 {.size = 19 * unit, .align = Align::centre});
  }
}

void draw_placing(Painter& painter, const FrameContext& frame, const Placing& placing,
                  const sf::FloatRect& row, bool timed) {
  const float unit = frame.unit;
  const Standing& standing = *placing.standing;
  const bool is_own = frame.is_subject(standing.player);
  const float y = centre_of(row).y;
  if (is_own) painter.rounded(row, 6 * unit, faded(palette::gold, 0.2F));
  TextStyle style{
      .size = 11 * unit, .colour = palette::muted, .align = Align::centre, .outlined = false};
  painter.text(std::to_string(placing.rank), {row.left + 13 * unit, y}, style);
  painter.symbol(Symbol::disc, {row.left + 33 * unit, y}, 10 * unit, player_colour(standing));
  style = {.size = 13 * unit,
           .colour = is_own ? palette::gold : palette::paper,
           .align = Align::right,
           .outlined = false};
  const float score =
      painter.text(timed ? best_time_text(standing) : std::to_string(standing.score),
                   {row.left + row.width - 6 * unit, y}, style);
  style.align = Align::left;
  style.max_width = row.width - score - 56 * unit;
  painter.text(standing.name, {row.left + 44 * unit, y}, style);
}

}  // namespace

void draw_vitals(Painter& painter, const FrameContext& frame, Spot top_left) {
  if (frame.subject == PlayerId::none) return;
  draw_hp(painter, frame, top_left);
  const Spot below = top_left + Spot(3, 49) * frame.unit;
  draw_slots(painter, frame, below);
  draw_effects_left(painter, frame, below + Spot(0, frame.scene.own ? 55 : 22) * frame.unit);
  if (const Standing* followed = frame.standing_of(frame.subject); followed && !frame.scene.own) {
    painter.text(followed->name, below + Spot(6, 6) * frame.unit,
                 {.size = 16 * frame.unit, .max_width = vitals_width * frame.unit});
  }
}

void draw_headline(Painter& painter, const FrameContext& frame, Spot top_centre) {
  const float unit = frame.unit;
  const Headline headline = headline_of(frame);
  const float middle = top_centre.x;
  const sf::FloatRect panel{middle - headline_width / 2 * unit, top_centre.y, headline_width * unit,
                            (headline.caption.empty() ? 40.F : 52.F) * unit};
  const float pulse =
      headline.urgent ? 1 - ramp(std::fmod(frame.scene.tick, ticks_per_second), 0, 20) : 0;
  painter.panel(panel, 14 * unit);
  painter.text(headline.reading, {middle, panel.top + 20 * unit},
               {.size = 25 * unit,
                .colour = headline.urgent ? palette::harm : palette::paper,
                .align = Align::centre,
                .zoom = 1 + pulse / 4});
  painter.text(headline.caption, {middle, panel.top + 41 * unit},
               {.size = 10 * unit,
                .colour = palette::muted,
                .align = Align::centre,
                .max_width = panel.width - 8 * unit,
                .outlined = false});
  if (headline.has_team_scores) draw_team_scores(painter, frame, panel);
}

void draw_dials(Painter& painter, const FrameContext& frame, Spot top_centre) {
  const float unit = frame.unit;
  const float pitch = 98 * unit;
  std::vector<Dial> dials = dials_of(frame);
  const float room = 2 * std::min(top_centre.x, frame.window.x - top_centre.x);
  dials.resize(std::min(dials.size(), static_cast<std::size_t>(std::max(room / pitch, 1.F))));
  float middle = top_centre.x - pitch * (static_cast<float>(dials.size()) - 1) / 2;
  for (const Dial& dial : dials) {
    const bool has_team = dial.team != Team::none;
    const sf::FloatRect panel{middle - 46 * unit, top_centre.y, 92 * unit, 42 * unit};
    painter.panel(panel, 10 * unit);
    if (has_team) painter.rounded(panel, 10 * unit, faded(team_colour(dial.team), 0.45F));
    TextStyle style{.size = 11 * unit,
                    .colour = has_team ? palette::paper : palette::muted,
                    .align = Align::centre,
                    .max_width = 86 * unit,
                    .outlined = false};
    painter.text(dial.label, {middle, panel.top + 11 * unit}, style);
    style.size = 18 * unit;
    style.colour = palette::paper;
    painter.text(dial.value, {middle, panel.top + (dial.label.empty() ? 21.F : 28.F) * unit},
                 style);
    middle += pitch;
  }
}

void draw_boss_bar(Painter& painter, const FrameContext& frame, Spot bottom_centre) {
  const AnimatedEntity* boss = boss_of(frame);
  if (!boss) return;
  const float unit = frame.unit;
  const EntityState& state = *boss->state;
  const Spot size{std::min(480 * unit, frame.window.x * 0.36F), 18 * unit};
  const sf::FloatRect bar = area_around(bottom_centre - Spot(0, size.y), size);
  painter.rounded(grown(bar, 2 * unit), bar.height, palette::muted);
  painter.gauge(bar, static_cast<float>(state.hp) / static_cast<float>(frame.pack[state.kind].hp),
                mixed(sf::Color::White, palette::harm, ramp(boss->since_hurt, 0, 10)));
  painter.text(frame.art[state.kind].title, {bottom_centre.x, bar.top - 15 * unit},
               {.size = 18 * unit, .align = Align::centre, .max_width = size.x});
}

void draw_feed(Painter& painter, const FrameContext& frame, const Feed& feed, Spot top_right) {
  const float unit = frame.unit;
  const float size = 13 * unit;
  float top = top_right.y;
  const float pitch = 25 * unit;
  for (const Feed::Line& line : feed.lines()) {
    Sentence sentence = line.sentence;
    if (line.times > 1) sentence.push_back({fmt::format(" ×{}", line.times), palette::paper});
    const float opacity = 1 - ramp(frame.now - line.told_at, feed_line_ticks - 20, feed_line_ticks);
    const float width = width_of(painter, sentence, size) + 20 * unit;
    const sf::FloatRect row{top_right.x - width, top, width, 22 * unit};
    painter.panel(row, 7 * unit, opacity);
    if (line.own) {
      painter.rounded({row.left + 3 * unit, top + 4 * unit, 3 * unit, 14 * unit}, unit,
                      faded(palette::gold, opacity));
    }
    draw_sentence(painter, sentence, {row.left + 11 * unit, centre_of(row).y}, size, opacity);
    top += pitch * eased(opacity);
  }
}

void draw_leaders(Painter& painter, const FrameContext& frame, Spot bottom_right) {
  const std::vector<Placing> leaders = leaders_of(frame, leaders_shown);
  if (leaders.empty()) return;
  const float unit = frame.unit;
  const float row_height = 20 * unit;
  const Spot size{190 * unit, row_height * static_cast<float>(leaders.size()) + 8 * unit};
  const sf::FloatRect panel{bottom_right - size, size};
  painter.panel(panel, 8 * unit);
  sf::FloatRect row = grown(panel, -4 * unit);
  row.height = row_height;
  const bool timed = are_timed(frame.viewer.standings);
  for (const Placing& placing : leaders) {
    draw_placing(painter, frame, placing, row, timed);
    row.top += row_height;
  }
}

void draw_sentence(Painter& painter, const Sentence& sentence, Spot at, float size, float opacity) {
  for (const Phrase& phrase : sentence) {
    at.x += painter.text(phrase.text, at, phrase_style(phrase, size, opacity));
  }
}

float width_of(Painter& painter, const Sentence& sentence, float size) {
  float width = 0;
  for (const Phrase& phrase : sentence) {
    width += painter.width_of(phrase.text, phrase_style(phrase, size, 1));
  }
  return width;
}

}  // namespace fracas::view
