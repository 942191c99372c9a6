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
constexpr float card_picture_height = 84;
constexpr float card_titles_height = 48;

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

void BallotCards::draw_pictures(Rect area, const BallotChoice& choice, SketchPicture& sketch) {
  fill(area, theme::well, 8);
  const auto mode = std::ranges::find(modes_, choice.pack, &BuiltInPack::name);
  const bool has_picture = mode != modes_.end() && !mode->picture.empty();
  if (has_picture) paint(area, client_.picture(mode->picture), 8);
  if (std::ranges::all_of(choice.sketch.cells,
                          [](Ground ground) { return ground == Ground::open; }))
    return;
  if (std::exchange(sketch.cells, choice.sketch.cells) != choice.sketch.cells)
    sketch.texture.loadFromImage(image_of(choice.sketch));
  const Rect inset = has_picture ? area.strip(0.48F, 0.97F).band(0.42F, 0.94F) : area;
  fill(inset.grown(dp(2)), palette::ink, 5);
  paint(inset, sketch.texture, 4);
}

void BallotCards::draw(Link& link) {
  const std::vector<BallotChoice>& ballot = link.bulletin().ballot;
  if (ballot.size() < 2) return;
  paragraph("Vote on the next match", small_print);
  const float width = std::min(share_of_line(static_cast<int>(ballot.size())), 1.3F * card_width);
  for (std::size_t place = 0; place < ballot.size(); ++place) {
    const BallotChoice& choice = ballot[place];
    const IdScope scope{place};
    if (place > 0) ImGui::SameLine();
    const Hotspot card = hotspot(choice.map_title, width, card_picture_height + card_titles_height);
    const bool is_own = vote_ == place;
    fill(card.area, is_own || card.lit ? theme::raised : theme::well, 10);
    const Rect inside = card.area.grown(-dp(4));
    const Rect picture{inside.min, {inside.max.x, inside.min.y + dp(card_picture_height - 4)}};
    draw_pictures(picture, choice, sketches_.at(place));
    const Rect titles = Rect{{inside.min.x, picture.max.y}, inside.max}.grown(-dp(3));
    write_in(titles.band(0, 0.5F).strip(0, 0.84F), choice.pack_title,
             {TextSize::small, is_own ? palette::gold : palette::paper});
    write_in(titles.band(0.5F, 1), choice.map_title, small_print);
    if (choice.votes > 0)
      write_in(titles.band(0, 0.5F), std::to_string(choice.votes),
               {TextSize::body, palette::gold, Align::right});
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
