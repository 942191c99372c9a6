#include "server/stats/bot_match.hpp"

#include "server/referee/referee.hpp"
#include "server/stats/match_counter.hpp"
#include "shared/record/file_recorder.hpp"
#include "shared/sim/queries.hpp"

namespace fracas::replay {
namespace {

// Each bot joins the smallest team, so they fill the teams in turn.
BotLevel level_of(PlayerId bot, const BotMatch& match) {
  const Rules& rules = match.pack->rules;
  const bool by_team = rules.teams > 1 && !rules.script_picks_teams;
  const std::size_t seat = index_of(bot) - 1;
  const std::size_t side = by_team ? seat % static_cast<std::size_t>(rules.teams) : seat;
  return match.levels[side % match.levels.size()];
}

// The winner, or the best scorer of the winning team. Null if there is neither.
const Player* champion_of(const World& world) {
  if (world.match.winning_team == Team::none) return find_player(world, world.match.winner);
  const Player* best = nullptr;
  for (const Player& player : world.players) {
    if (character_of(world, player).team != world.match.winning_team) continue;
    if (!best || player.score > best->score) best = &player;
  }
  return best;
}

Statistics with_wins_by_level(Statistics statistics, const BotMatch& match, const World& world) {
  if (match.levels.size() == 1) return statistics;
  auto& wins = statistics.maps.begin()->second.wins_by_level;
  for (const BotLevel level : match.levels) wins[level] = 0;
  if (const Player* champion = champion_of(world)) wins[level_of(champion->id, match)] = 1;
  return statistics;
}

}  // namespace

Result<Statistics> play(const BotMatch& match, const std::filesystem::path& log) {
  const Pack& pack = *match.pack;
  Random seeds{match.seed};
  Opening opening = start_match(pack, {.map = match.map, .seed = seeds.next()});
  Bots bots{match.pack, match.map, match.levels.front(), seeds.next()};
  MatchCounter counter{pack};
  FileRecorder file{log, match.pack, opening,
                    [&](const logfile::Entry& entry) { counter.take(entry); }};
  std::vector<Event> events(match.bots);
  for (std::uint32_t bot = 0; bot < match.bots; ++bot) {
    events[bot] = {PlayerId{bot + 1}, Join{bot_name(bot), Controller::bot}};
    bots.set_level(PlayerId{bot + 1}, level_of(PlayerId{bot + 1}, match));
  }
  World& world = opening.world;
  Referee referee{match.pack};
  tl::expected<void, Fault> refereed;
  while (!is_over(world) && file.good() && refereed) {
    bots.think(world, events);
    refereed = referee.decide(world, events);
    if (!refereed) events.push_back({.action = Abort{}});
    const Outcomes outcomes = step(world, pack, events);
    file.recorder().step(events, world, outcomes);
    events.clear();
  }
  const Result<> finished = file.finish(world);
  if (!refereed) return fail("{}", describe_abort(world.tick, refereed.error()));
  return finished.map(
      [&] { return with_wins_by_level(std::move(counter).finish(), match, world); });
}

}  // namespace fracas::replay
