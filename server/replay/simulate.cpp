// `simulate`: many matches of bots, under one pack or under two.
#include <algorithm>

#include <nlohmann/json.hpp>

#include "server/content/packs.hpp"
#include "server/replay/tables.hpp"
#include "server/stats/bot_match.hpp"
#include "server/stats/in_order.hpp"
#include "shared/log/block.hpp"

namespace fracas::replay {
namespace {

// The matches under one pack.
struct Series {
  ChosenPack chosen;
  std::filesystem::path folder;  // for their logs; empty for none
  Statistics statistics;
};

Result<std::vector<Series>> plan_series(const Arguments& arguments) {
  const auto first = open_pack({.pack = arguments.pack, .maps = arguments.maps});
  if (!first) return fail(first.error());
  const std::filesystem::path& folder = arguments.output;
  if (arguments.other_pack.empty()) return std::vector<Series>{{*first, folder}};

  // Both play the same maps, whatever the second's own rotation is.
  PackChoice choice{.pack = arguments.other_pack, .maps = arguments.maps};
  if (choice.maps.empty()) {
    for (const MapId map : first->rotation) choice.maps.push_back((*first->pack)[map].name);
  }
  const auto second = open_pack(choice);
  if (!second) return fail("{}: {}", arguments.other_pack, second.error().message);
  return std::vector<Series>{{*first, folder.empty() ? "" : folder / "before"},
                             {*second, folder.empty() ? "" : folder / "after"}};
}

Result<Statistics> play_in(const Series& series, std::size_t number, const Arguments& arguments) {
  const auto& pack = series.chosen.pack;
  const auto& rotation = series.chosen.rotation;
  // The levels change sides each time that the maps come round.
  std::vector<BotLevel> levels = arguments.bot_levels;
  const auto turn = static_cast<std::ptrdiff_t>(number / rotation.size() % levels.size());
  std::ranges::rotate(levels, levels.begin() + turn);
  // Scrambled, so that the matches of one seed are not those of the next, moved by one.
  const BotMatch match{pack, rotation[number % rotation.size()], arguments.bots, levels,
                       Random{arguments.seed}.next() + number};
  if (series.folder.empty()) return play(match, {});
  // A log replaces only one of the very same match.
  std::string settings =
      fmt::format("{} {} {}", to_hex(pack->digest), number_of(match.map), match.bots);
  for (const BotLevel level : levels) settings += fmt::format(" {}", number_of(level));
  return play(match, series.folder / fmt::format("{:.8}-{}-{:05}{}", to_hex(sha256(settings)),
                                                 arguments.seed, number + 1, logfile::extension));
}

void print_comparison(const Arguments& arguments, const std::vector<Series>& series,
                      const std::vector<Change>& changes) {
  if (arguments.json) {
    print_json({{"before", json_of(series[0].statistics)},
                {"after", json_of(series[1].statistics)},
                {"confidence", comparison_confidence},
                {"changes", json_of(changes)}});
    return;
  }
  print_line(fmt::format("Before, {}: {}", arguments.pack, summary_of(series[0].statistics)));
  print_line(fmt::format("After, {}: {}", arguments.other_pack, summary_of(series[1].statistics)));
  print_changes(changes);
  print_line("");
  print_line(fmt::format("With {:g}% confidence, every true change lies between From and To.",
                         100 * comparison_confidence));
  print_line(
      std::cmp_less(arguments.matches, fewest_samples)
          ? fmt::format("It takes {} matches to tell a change from chance.", fewest_samples)
          : "What isn't marked as changed may be chance. More matches narrow the intervals.");
}

}  // namespace

Result<Check> simulate_matches(const Arguments& arguments) {
  auto series = plan_series(arguments);
  if (!series) return fail(series.error());
  const std::size_t sides = series->size();
  PackComparison comparison;
  Result<> played;
  {
    Progress progress{arguments.matches * sides};
    std::size_t done = 0;
    Statistics before;
    run_in_order(
        arguments.matches * sides, arguments.jobs,
        [&](std::size_t job) { return play_in((*series)[job % sides], job / sides, arguments); },
        [&](Result<Statistics> match) {
          played = match.map([&](const Statistics& figures) {
            (*series)[done % sides].statistics += figures;
            if (done % sides == 1) comparison.add(before, figures);
            before = figures;
          });
          progress.reach(++done);
          return played.has_value();
        });
  }
  if (!played) return fail(played.error());
  if (sides == 2) {
    print_comparison(arguments, *series, comparison.changes());
  } else {
    print_statistics(series->front().statistics, {}, arguments);
  }
  return Check::passed;
}

}  // namespace fracas::replay
