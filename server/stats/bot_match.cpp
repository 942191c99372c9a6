#include "server/stats/bot_match.hpp"

#include "server/referee/referee.hpp"
#include "server/stats/match_counter.hpp"
#include "shared/record/file_recorder.hpp"
#include "shared/sim/queries.hpp"

namespace fracas::replay {

Result<Statistics> play(const BotMatch& match, const std::filesystem::path& log) {
  const Pack& pack = *match.pack;
  Random seeds{match.seed};
  Opening opening = start_match(pack, {.map = match.map, .seed = seeds.next()});
  Bots bots{match.pack, match.map, match.level, seeds.next()};
  MatchCounter counter{pack};
  FileRecorder file{log, match.pack, opening,
                    [&](const logfile::Entry& entry) { counter.take(entry); }};
  std::vector<Event> events(match.bots);
  for (std::uint32_t bot = 0; bot < match.bots; ++bot) {
    events[bot] = {PlayerId{bot + 1}, Join{bot_name(bot), Controller::bot}};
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
  return finished.map([&] { return std::move(counter).finish(); });
}

}  // namespace fracas::replay
