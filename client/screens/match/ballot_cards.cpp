#include "client/screens/match/ballot_cards.hpp"

#include <algorithm>

#include <SFML/Graphics/Image.hpp>
#include <fmt/core.h>

#include "client/screens/gui/theme.hpp"
#include "client/screens/gui/widgets.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

constexpr float card_width = 170;
constexpr float cards_height = 132;  // of all rows
constexpr float card_titles_height = 44;
constexpr float card_gap = 10;

sf::Image image_of(const Sketch& sketch) {
  const std::array colours{palette::ink, palette::muted, palette::gold, palette::harm};
  const auto columns = static_cast<unsigned>(sketch.columns);
  sf::Image image;
  image.create(columns, static_cast<unsigned>(sketch.cells.size()) / columns);
  for (unsigned cell = 0; const Ground ground : sketch.cells) {
    image.setPixel(cell % columns, cell / columns, colours.at(index_of(ground)));
    ++cell;
  }
  return image;
}

}  // namespace

void BallotCards::draw_pictures(Rect area, Rect inset, const BallotChoice& choice,
                                SketchPicture& sketch) {
  fill(area, theme::well, 8);
  const auto mode = std::ranges::find(modes_, choice.pack, &BuiltInPack::name);
  const bool has_picture = mode != modes_.end() && !mode->picture.empty();
  if (has_picture) paint(area, client_.picture(mode->picture), 8);
  // The titles are written over its foot.
  fill({{area.min.x, area.max.y - dp(card_titles_height)}, area.max}, faded(palette::ink, 0.78F),
       8);
  if (std::ranges::all_of(choice.sketch.cells,
                          [](Ground ground) { return ground == Ground::open; }))
    return;
  if (std::exchange(sketch.cells, choice.sketch.cells) != choice.sketch.cells)
    sketch.texture.loadFromImage(image_of(choice.sketch));
  fill(inset.grown(dp(2)), palette::ink, 5);
  paint(inset, sketch.texture, 4);
}

void BallotCards::draw(Link& link) {
  const std::vector<BallotChoice>& ballot = link.bulletin().ballot;
  if (ballot.size() < 2) return;
  paragraph("Vote on the next match", small_print);
  const std::size_t rows = share_of_line(static_cast<int>(ballot.size())) < card_width ? 2 : 1;
  const std::size_t columns = (ballot.size() + rows - 1) / rows;
  const float width = std::min(share_of_line(static_cast<int>(columns)), 1.3F * card_width);
  const float height = (cards_height + card_gap) / static_cast<float>(rows) - card_gap;
  for (std::size_t place = 0; place < ballot.size(); ++place) {
    const BallotChoice& choice = ballot[place];
    const IdScope scope{place};
    if (place % columns != 0) ImGui::SameLine();
    const Hotspot card = hotspot(choice.map_title, width, height);
    const bool is_own = vote_ == place;
    fill(card.area, is_own || card.lit ? theme::raised : theme::well, 10);
    const Rect area = card.area.grown(-dp(3));
    const Rect foot =
        Rect{{area.min.x, area.max.y - dp(card_titles_height)}, area.max}.grown(-dp(5));
    const Rect titles{foot.min, {foot.max.x - dp(48), foot.max.y}};
    const Rect inset{{foot.max.x - dp(44), foot.min.y}, foot.max};
    draw_pictures(area, inset, choice, sketches_.at(place));
    write_in(titles.band(0, 0.5F), choice.pack_title,
             {TextSize::small, is_own ? palette::gold : palette::paper});
    write_in(titles.band(0.5F, 1), choice.map_title, small_print);
    if (choice.votes > 0) {
      const Rect badge{{area.max.x - dp(32), area.min.y}, {area.max.x, area.min.y + dp(22)}};
      fill(badge, palette::gold, 8);
      write_in(badge, std::to_string(choice.votes), {TextSize::small, palette::ink, Align::centre});
    }
    if (is_own) outline(card.area.grown(-dp(1)), palette::gold, 10);
    if (card.lit) outline(card.area.grown(dp(2)), palette::paper, 12);
    if (card.pressed) {
      vote_ = place;
      vote_counted_ = false;
      link.vote(place);
    } else if (is_own && choice.votes > 0 && !std::exchange(vote_counted_, true)) {
      diagnostic(Severity::debug, {}, "the vote for [{}] counts", choice.map_title);
    }
  }
}

}  // namespace fracas::screens
