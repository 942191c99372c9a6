#include "server/replay/tally.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "server/replay/terminal.hpp"
#include "server/stats/match_counter.hpp"
#include "server/story/story.hpp"
#include "shared/record/translate.hpp"

namespace fracas::replay {
namespace {

constexpr std::int32_t squares_across = 96;

std::size_t squares_in(Fixed length, Fixed side) {
  return static_cast<std::size_t>(std::max(1, (length + side - hair).units / side.units));
}

Box area_of(const Pack& pack, MapId map) {
  Box area = pack[map].terrain.bounds();
  if (pack.scroll) {
    area.top = {};
    area.bottom = pack.view.y;
  }
  return area;
}

class Counter {
 public:
  Counter(const MatchLog& log, MapId map)
      : pack_(*log.pack()),
        sample_interval_((log.index().last_tick() - log.index().first_tick()) / score_samples),
        tally_{.map = map,
               .movement = HeatMap{area_of(pack_, map)},
               .player_defeats = HeatMap{area_of(pack_, map)},
               .monster_defeats = HeatMap{area_of(pack_, map)}} {}

  void take(const logfile::Entry& entry) {
    view_top_ = pack_.scroll ? to_match(entry.view.status).view_top : Fixed{};
    if (entry.has_view()) count_view(entry);
    for (const Outcome& outcome : to_outcomes(entry)) count(outcome);
    for (const logfile::ChatRow& line : entry.chat) {
      if (tally_.chat.size() < max_tallied_chat) {
        tally_.chat.push_back({entry.tick, entry.texts[line.name], entry.texts[line.text]});
      } else {
        notes_.insert(fmt::format("Only the first {} lines of chat are here.", max_tallied_chat));
      }
    }
    if (entry.keyframe && entry.rules_version != rules_version) {
      notes_.insert(other_rules_notice(entry.rules_version));
    }
  }

  Tally finish() {
    for (auto& [id, player] : players_) {
      player.scores.push_back({player.last_seen, player.latest.score});
      tally_.players.push_back(std::move(player));
    }
    std::ranges::stable_sort(tally_.players, std::greater{},
                             [](const PlayerTally& player) { return player.latest.score; });
    tally_.notes.assign(notes_.begin(), notes_.end());
    return std::move(tally_);
  }

 private:
  Vec on_map(Vec position) const {
    const Vec near = within_world(position);
    return {near.x, near.y - view_top_};
  }

  // One that nobody reads stands in for players past the limit.
  PlayerTally& player_of(PlayerId id, Tick tick) {
    if (players_.size() >= max_tallied_players && !players_.contains(id)) {
      notes_.insert(fmt::format("Only the first {} players are here.", max_tallied_players));
      return nobody_ = {};
    }
    const auto [entry, is_new] = players_.try_emplace(id);
    if (is_new) entry->second = {.first_seen = tick, .last_seen = tick};
    return entry->second;
  }

  void count_view(const logfile::Entry& entry) {
    for (const logfile::PlayerRow& score : entry.view.scores) {
      PlayerTally& player = player_of(score.id, entry.tick);
      player.name = entry.texts[score.name];
      player.latest = score;
      player.last_seen = entry.tick;
      if (player.scores.empty() || entry.tick - player.scores.back().tick > sample_interval_) {
        player.scores.push_back({entry.tick, score.score});
      }
      const auto* character = logfile::find_row(entry.view.entities, score.character);
      if (character && character->hp > 0 && !entry.keyframe) {
        tally_.movement.add(on_map(character->position));
      }
    }
  }

  void count(const Outcome& outcome) {
    if (outcome.type == OutcomeType::defeat) {
      const bool of_player = outcome.target.player != PlayerId::none;
      (of_player ? tally_.player_defeats : tally_.monster_defeats).add(on_map(outcome.at));
    } else if (outcome.type == OutcomeType::end) {
      tally_.end = outcome;
    }
  }

  const Pack& pack_;
  Ticks sample_interval_;
  Tally tally_;
  Fixed view_top_;
  std::map<PlayerId, PlayerTally> players_;
  PlayerTally nobody_;
  std::set<std::string> notes_;
};

}  // namespace

HeatMap::HeatMap(Box area)
    : area_(area),
      side_(std::max({area.width() / squares_across, area.height() / squares_across, pixels(4)})),
      columns_(squares_in(area.width(), side_)),
      rows_(squares_in(area.height(), side_)),
      counts_(columns_ * rows_) {}

void HeatMap::add(Vec position) {
  const auto square = [&](Fixed at, Fixed low, Fixed high) {
    return static_cast<std::size_t>((std::clamp(at, low, high - hair) - low).units / side_.units);
  };
  ++counts_[square(position.y, area_.top, area_.bottom) * columns_ +
            square(position.x, area_.left, area_.right)];
}

Result<Tally> tally_of(const MatchLog& log) {
  auto cursor = log.cursor();
  if (!cursor.advance()) return fail("the log has no keyframe that can be read");
  Counter counter{log, cursor.entry().view.status.map};
  MatchCounter figures{*log.pack()};
  Progress progress{log.index().first_tick(), log.index().last_tick()};
  for (bool more = true; more; more = cursor.advance()) {
    counter.take(cursor.entry());
    figures.take(cursor.entry());
    progress.reach(cursor.entry().tick);
  }
  Tally tally = counter.finish();
  tally.statistics = std::move(figures).finish();
  tally.notes.insert(tally.notes.end(), tally.statistics.notes.begin(),
                     tally.statistics.notes.end());
  for (const logfile::Flaw& flaw : log.flaws(cursor)) tally.notes.push_back(describe(flaw));
  if (!log.index().complete()) tally.notes.emplace_back("The log is cut short.");
  return tally;
}

}  // namespace fracas::replay
