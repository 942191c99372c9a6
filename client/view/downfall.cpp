#include "client/view/downfall.hpp"

#include "client/view/palette.hpp"
#include "client/view/panels.hpp"
#include "client/view/portrait.hpp"
#include "client/view/readouts.hpp"

namespace fracas::view {
namespace {

// In units of the interface.
constexpr float picture_side = 72;
constexpr float margin = 14;
constexpr float cause_size = 21;
constexpr float detail_size = 15;

bool has_culprit(const Outcome& defeat) {
  return defeat.actor.kind != KindId::none && defeat.actor.entity != defeat.target.entity;
}

void draw_culprit(Painter& painter, const FrameContext& frame, const Party& culprit,
                  const sf::FloatRect& area) {
  if (const Standing* standing = frame.standing_of(culprit.player)) {
    draw_portrait(painter, area, standing->appearance, player_colour(*standing), Pose::cheer);
    return;
  }
  const Sheet& sheet = frame.art[culprit.kind].sprite;
  if (sheet.empty()) {
    painter.symbol(Symbol::disc, centre_of(area), area.width * 0.7F, colour_of(frame, culprit));
    return;
  }
  const Spot size = spot_of(sheet.frame_size);
  const Corners corners =
      corners_of(area_around(centre_of(area), size * (area.width / std::max(size.x, size.y))));
  const int first = sheet.idle.frame_number(0);
  if (!sheet.tinted.empty())
    painter.piece(sheet.frame_of(sheet.tinted, first), corners, colour_of(frame, culprit));
  painter.piece(sheet.frame_of(sheet.image, first), corners);
}

}  // namespace

DownfallWords words_for_downfall(const FrameContext& frame, const Outcome& defeat) {
  if (!has_culprit(defeat)) return {sentence_for(frame, defeat)};
  DownfallWords words{{{"Defeated by ", palette::paper}, phrase_for(frame, defeat.actor)}};
  if (defeat.skill != SkillId::none) {
    words.means = {
        {"with ", palette::muted},
        {spoken(frame.pack[defeat.skill].name), legible(frame.art[defeat.skill].colour)}};
  }
  return words;
}

void Downfall::update(const FrameContext& frame) {
  for (const Outcome& outcome : frame.scene.outcomes) {
    if (outcome.type == OutcomeType::defeat && frame.is_subject(outcome.target.player)) {
      defeat_ = outcome;
      words_ = words_for_downfall(frame, outcome);
    } else if (outcome.type == OutcomeType::spawn && frame.is_subject(outcome.actor.player)) {
      *this = {};
    }
  }
}

void Downfall::draw(Painter& painter, const FrameContext& frame) const {
  const Sentence notice{{respawn_notice(frame), palette::gold, 40}};
  if (notice.front().text.empty()) return;
  const float unit = frame.unit;
  const Piece icon = defeat_ && !words_.means.empty() ? frame.art[defeat_->skill].icon : Piece{};
  const float icon_room = icon.empty() ? 0 : 32 * unit;
  const float picture_room = defeat_ && has_culprit(*defeat_) ? (picture_side + margin) * unit : 0;
  const float means_width = width_of(painter, words_.means, detail_size * unit);
  const float words_width =
      std::max({width_of(painter, words_.cause, cause_size * unit), means_width + icon_room,
                width_of(painter, notice, detail_size * unit)});
  const float pitch = 26 * unit;
  const float words_height =
      pitch * (1.F + (words_.cause.empty() ? 0.F : 1.F) + (words_.means.empty() ? 0.F : 1.F));
  const Spot centre{frame.window.x / 2, frame.window.y * 0.74F};
  const sf::FloatRect inside =
      area_around(centre, {picture_room + words_width + margin * unit,
                           std::max(words_height, picture_room - margin * unit)});
  painter.panel(grown(inside, margin * 0.8F * unit), margin * unit);
  if (defeat_ && picture_room > 0) {
    const Spot side = Spot(picture_side, picture_side) * unit;
    draw_culprit(painter, frame, defeat_->actor,
                 area_around({inside.left + side.x / 2, centre.y}, side));
  }

  Spot at{inside.left + picture_room + margin / 2 * unit, centre.y - (words_height - pitch) / 2};
  const auto write_line = [&](const Sentence& sentence, float size) {
    draw_sentence(painter, sentence, at, size * unit, 1);
    if (!sentence.empty()) at.y += pitch;
  };
  write_line(words_.cause, cause_size);
  painter.piece(
      icon, corners_of(area_around(at + Spot(means_width + 20 * unit, 0), Spot(26, 26) * unit)));
  write_line(words_.means, detail_size);
  write_line(notice, detail_size);
}

}  // namespace fracas::view
