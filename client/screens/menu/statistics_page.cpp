#include "client/screens/menu/statistics_page.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "client/screens/gui/panels.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/wire/names.hpp"

namespace fracas::screens {
namespace {

using Cells = std::array<std::string, 9>;

std::string time_text(int seconds) {
  const int minutes = seconds / 60;
  if (minutes == 0) return fmt::format("{} s", seconds);
  return minutes < 60 ? fmt::format("{} min", minutes)
                      : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

void draw_cells(Rect row, const Cells& cells, Pen pen) {
  constexpr float first = 0.22F;
  constexpr float each = (0.985F - first) / static_cast<float>(std::tuple_size_v<Cells> - 1);
  write_in(row.strip(0.015F, first), cells[0], pen);
  pen = {TextSize::small, pen.colour, Align::right};
  for (std::size_t column = 1; column < cells.size(); ++column) {
    const float right = first + each * static_cast<float>(column);
    write_in(row.strip(right - each, right), cells.at(column), pen);
  }
}

}  // namespace

void draw_tiles(std::span<const Tile> tiles) {
  const float width = share_of_line(static_cast<int>(tiles.size()));
  for (const Tile& tile : tiles) {
    if (&tile != tiles.data()) ImGui::SameLine();
    const Rect area = blank(width, 62);
    const bool fits = measure(tile.value, TextSize::body).x < area.width() - dp(8);
    fill(area, theme::well);
    write_in(area.band(0.1F, 0.42F), tile.label, {TextSize::small, palette::muted, Align::centre});
    write_in(area.band(0.42F, 0.92F), tile.value,
             {fits ? TextSize::body : TextSize::small, tile.shines ? palette::gold : palette::paper,
              Align::centre});
  }
}

std::string accuracy_text(int hits, int attacks) {
  return attacks > 0 ? fmt::format("{:.0f}%", 100.0 * std::min(hits, attacks) / attacks) : "–";
}

StatisticsPage::StatisticsPage(Client& client) {
  client.profile.reload();  // another window may have played meanwhile
  const std::vector<BuiltInPack> known = built_in_packs();
  for (const auto& [pack, totals] : totals_in(*client.profile)) {
    const auto built_in = std::ranges::find(known, pack, &BuiltInPack::name);
    modes_.push_back({built_in == known.end() ? visible_line(pack) : built_in->title, totals});
    all_ += totals;
  }
  std::ranges::stable_sort(modes_, std::greater{},
                           [](const Mode& mode) { return mode.totals.seconds; });
}

bool StatisticsPage::draw() const {
  const Dialog dialog{"Statistics", 1000, 680};
  draw_tiles(std::to_array<Tile>({{"Matches", std::to_string(all_.matches)},
                                  {"Wins", std::to_string(all_.wins), all_.wins > 0},
                                  {"Time played", time_text(all_.seconds)},
                                  {"Rivals defeated", std::to_string(all_.rivals)},
                                  {"Accuracy", accuracy_text(all_.hits, all_.attacks)}}));
  {
    const ScrollBox box{"Modes", footer_height};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(10, 4));
    if (modes_.empty()) {
      paragraph("Play a match to its end, and it shows here.", small_print);
    } else {
      draw_cells(
          blank(0, 20),
          {"Mode", "Matches", "Wins", "Time", "Rivals", "Monsters", "Deaths", "Accuracy", "Streak"},
          small_print);
    }
    for (const auto& [title, totals] : modes_) {
      const Rect row = blank(0, 30);
      fill(row, faded(theme::raised, 0.25F), 7);
      draw_cells(row,
                 {title, std::to_string(totals.matches), std::to_string(totals.wins),
                  time_text(totals.seconds), std::to_string(totals.rivals),
                  std::to_string(totals.monsters), std::to_string(totals.deaths),
                  accuracy_text(totals.hits, totals.attacks),
                  totals.longest_streak > 0 ? std::to_string(totals.longest_streak) : "–"},
                 {});
    }
    ImGui::PopStyleVar();
  }
  return !button("Back", {.width = 140});
}

}  // namespace fracas::screens
