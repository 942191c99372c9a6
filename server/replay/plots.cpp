#include "server/replay/plots.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "server/story/story.hpp"
#include "shared/base/clock_text.hpp"

namespace fracas::replay {
namespace {

// Puts the values from `low` to `high` on the pixels from `start` to `end`.
struct Axis {
  std::int64_t low = 0;
  std::int64_t high = 1;
  double start = 0;
  double end = 0;

  double operator()(std::int64_t value) const {
    return start + (end - start) * static_cast<double>(value - low) /
                       static_cast<double>(std::max<std::int64_t>(high - low, 1));
  }
};

// The first of 1, 2, 5, 10, 20 and so on that gives few enough marks.
std::int64_t round_step(std::int64_t span) {
  for (std::int64_t power = 1;; power *= 10) {
    for (const std::int64_t step : {power, 2 * power, 5 * power}) {
      if (span / step <= 6) return step;
    }
  }
}

std::int64_t time_step(std::int64_t ticks) {
  for (const std::int64_t seconds : {1, 5, 15, 30}) {
    if (ticks <= 10 * seconds * ticks_per_second) return seconds * ticks_per_second;
  }
  constexpr std::int64_t minute = 60 * ticks_per_second;
  return round_step(ticks / minute) * minute;
}

std::string grid_of(const Axis& time, const Axis& score) {
  std::string svg;
  const std::int64_t points = round_step(score.high - score.low);
  for (auto value = score.low / points * points; value <= score.high; value += points) {
    svg += fmt::format(
        R"(<path class="grid" d="M{0} {1:.1f}H{2}"/><text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4}</text>)",
        time.start, score(value), time.end, time.start - 8, value);
  }
  const std::int64_t ticks = time_step(time.high - time.low);
  for (auto tick = (time.low + ticks - 1) / ticks * ticks; tick <= time.high; tick += ticks) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", time(tick),
                       score.start + 22, clock_text(Ticks{tick}));
  }
  return svg;
}

// Runs of one ground, row by row. A large map is sampled.
std::string terrain_of(const Terrain& terrain) {
  constexpr std::int32_t most_cells = 400;
  constexpr std::array classes{"", "solid", "platform", "spikes", "platform"};
  const auto [first, last] = terrain.cells();
  const int stride = std::max(last.column - first.column, last.row - first.row) / most_cells + 1;
  const Vec size = terrain.cell_size() * stride;
  std::array<std::string, classes.size()> paths;
  for (int row = first.row; row <= last.row; row += stride) {
    for (int column = first.column; column <= last.column;) {
      const Ground ground = terrain.at({column, row});
      const Box box = terrain.box_of({column, row});
      int run = 0;
      for (; column <= last.column && terrain.at({column, row}) == ground; column += stride) ++run;
      paths[index_of(ground)] += fmt::format(
          "M{0} {1}h{2}v{3}h-{2}z", to_pixels(box.left), to_pixels(box.top),
          to_pixels(size.x) * run,
          to_pixels(size.y) / (ground == Ground::platform || ground == Ground::crumble ? 3 : 1));
    }
  }
  std::string svg;
  for (std::size_t ground = 1; ground < classes.size(); ++ground) {
    svg += fmt::format(R"(<path class="{}" d="{}"/>)", classes[ground], paths[ground]);
  }
  return svg;
}

// `draw(x, y, side, count, most)` gives the shape for each square that has a count.
template <typename Draw>
std::string squares_of(const HeatMap& heat, Draw draw) {
  const double side = to_pixels(heat.side());
  const auto most = static_cast<double>(std::ranges::max(heat.counts()));
  std::string svg;
  for (std::size_t square = 0; square < heat.counts().size(); ++square) {
    if (heat.counts()[square] == 0) continue;
    const std::size_t row = square / heat.columns();
    svg += draw(to_pixels(heat.area().left) + side * static_cast<double>(square % heat.columns()),
                to_pixels(heat.area().top) + side * static_cast<double>(row), side,
                static_cast<double>(heat.counts()[square]), most);
  }
  return svg;
}

std::string over_map(const Tally& tally, const Pack& pack, std::string_view label,
                     std::string_view shapes) {
  const Box area = tally.movement.area();
  return fmt::format(
      R"(<svg class="map" viewBox="{0} {1} {2} {3}" role="img" aria-label="{4}">)"
      R"(<rect class="field" x="{0}" y="{1}" width="{2}" height="{3}"/>{5}{6}</svg>)",
      to_pixels(area.left), to_pixels(area.top), to_pixels(area.width()), to_pixels(area.height()),
      label, pack.scroll ? "" : terrain_of(pack[tally.map].terrain), shapes);
}

}  // namespace

std::string score_plot(std::span<const PlayerTally> players, Tick first, Tick last) {
  players = players.first(std::min(players.size(), plotted_players));
  const Axis time{first.number, last.number, 56, 940};
  Axis score{0, 1, 300, 12};
  for (const PlayerTally& player : players) {
    for (const PlayerTally::Sample& sample : player.scores) {
      score.low = std::min<std::int64_t>(score.low, sample.score);
      score.high = std::max<std::int64_t>(score.high, sample.score);
    }
  }
  std::string svg = grid_of(time, score);
  // The best is drawn last, on top.
  for (std::size_t rank = players.size(); rank-- > 0;) {
    std::string path;
    for (const PlayerTally::Sample& sample : players[rank].scores) {
      const double x = time(sample.tick.number);
      const double y = score(sample.score);
      path +=
          path.empty() ? fmt::format("M{:.1f} {:.1f}", x, y) : fmt::format("H{:.1f}V{:.1f}", x, y);
    }
    svg += fmt::format(R"(<path class="line p{}" d="{}"/>)", rank, path);
  }
  return fmt::format(
      R"(<svg viewBox="0 0 960 332" role="img" aria-label="Score over time">{}</svg>)", svg);
}

std::string movement_plot(const Tally& tally, const Pack& pack) {
  // On a logarithmic scale, or the places where players stand still would drown the rest.
  const auto square = [](double x, double y, double side, double count, double most) {
    return fmt::format(
        R"(<rect class="heat" x="{0:.2f}" y="{1:.2f}" width="{2:.2f}" height="{2:.2f}" opacity="{3:.2f}"/>)",
        x, y, side, std::pow(std::log1p(count) / std::log1p(most), 1.5));
  };
  return over_map(tally, pack, "Where players moved", squares_of(tally.movement, square));
}

std::string defeat_plot(const Tally& tally, const Pack& pack) {
  const auto discs = [](const HeatMap& heat, std::string_view type) {
    return squares_of(heat, [&](double x, double y, double side, double count, double most) {
      return fmt::format(
          R"(<circle class="{}" cx="{:.2f}" cy="{:.2f}" r="{:.2f}"><title>{}</title></circle>)",
          type, x + side / 2, y + side / 2,
          side * (0.3 + 1.2 * std::sqrt(count / std::max(most, 9.0))), count);
    });
  };
  return over_map(tally, pack, "Where defeats happened",
                  discs(tally.monster_defeats, "monster") + discs(tally.player_defeats, "fallen"));
}

}  // namespace fracas::replay
