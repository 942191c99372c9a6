#include "server/stats/bot_match.hpp"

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
  while (!is_over(world) && file.good()) {
    bots.think(world, events);
    const Outcomes outcomes = step(world, pack, events);
    file.recorder().step(events, world, outcomes);
    events.clear();
  }
  return file.finish(world).map([&] { return std::move(counter).finish(); });
}

}  // namespace fracas::replay
