#include "tests/support/logs/matches.hpp"

#include "server/bots/bots.hpp"
#include "server/content/packs.hpp"
#include "server/referee/referee.hpp"
#include "shared/platform/files.hpp"
#include "shared/record/match_log.hpp"
#include "shared/sim/queries.hpp"
#include "tests/support/process.hpp"

namespace fracas {

SharedPack tiny_pack(const std::string& name) {
  return must(open_pack({.pack = fixture("packs") / name})).pack;
}

std::filesystem::path stored_log_of_this_release() {
  return fixture("logs") / fmt::format("format-{}-rules-{}{}", logfile::format_version,
                                       rules_version, logfile::extension);
}

std::string exports_of(const std::filesystem::path& stored_log) {
  const auto json_of = [&](std::vector<std::string> words) {
    words.insert(words.begin(), built_program("fracas-replay"));
    words.insert(words.end(), {stored_log, "--json"});
    return run_program(std::move(words)).output;
  };
  return json_of({"info"}) + json_of({"state", "--tick", "666"}) + json_of({"events"}) +
         json_of({"events", "--inputs", "--from", "840"});
}

RandomMatch::RandomMatch(SharedPack pack, int players, const Setup& setup)
    : pack_(std::move(pack)),
      players_(players),
      random_{setup.seed + 1},
      state_(start_match(*pack_, setup)) {}

void RandomMatch::step(std::vector<Event> first) {
  events_ = std::move(first);
  for (int number = 1; world().tick == Tick{} && number <= players_; ++number) {
    events_.push_back({static_cast<PlayerId>(number), Join{fmt::format("player-{}", number)}});
  }
  for (const Player& player : world().players) act(player);
  state_.outcomes = fracas::step(state_.world, *pack_, events_);
}

void RandomMatch::act(const Player& player) {
  const Entity& character = character_of(world(), player);
  const int phase = world().tick.number + 7 * static_cast<int>(number_of(player.id));
  const auto send = [&](auto action) { events_.push_back({player.id, action}); };

  const Move held{character.held, character.jump_held, character.hook_held != 0};
  const SkillId hook = (*pack_)[character.kind].hook;
  Move move = held;
  move.hook = hook != SkillId::none && phase % 90 < 25;
  if (move.direction.x == 0 || random_.below(60) == 0) move.direction.x = 2 * random_.below(2) - 1;
  if (random_.below(move.jump ? 12 : 48) == 0) move.jump = !move.jump;
  if (move != held) send(move);

  const Angle aim = wrapped({phase * 23 + random_.below(40)});
  if (move.hook && !held.hook) send(Attack{hook, aim});
  if (phase % 6 == 0) send(Look{aim});
  if (phase % 30 == 0) {
    const Kind& kind = (*pack_)[character.kind];
    const SkillId skill = random_.below(4) == 0 ? kind.second_skill : character.skill;
    send(Attack{skill, aim, Ticks{6 + random_.below(3)}});
  }
  if (phase % 60 == 15) send(Pick{});
}

void RandomMatch::play(Recorder& recorder, int ticks) {
  for (int done = 0; done < ticks; ++done) {
    step();
    recorder.record(events_, world(), outcomes());
  }
}

void RandomMatch::play(LogRecorder& recorder, int ticks) {
  for (int done = 0; done < ticks; ++done) {
    step();
    recorder.step(events_, world(), outcomes());
  }
}

PlayedMatch record_match(const std::filesystem::path& log, int ticks, const SharedPack& pack) {
  RandomMatch match{pack, 4};
  FileRecorder recorder{log, pack, match.opening()};
  PlayedMatch played{{match.world()}, {match.outcomes()}};
  for (int tick = 1; tick <= ticks; ++tick) {
    if (tick == 30) recorder.recorder().chat("player-2", "good luck");
    match.play(recorder.recorder(), 1);
    played.worlds.push_back(match.world());
    played.outcomes.push_back(match.outcomes());
  }
  must(recorder.finish(match.world()));
  return played;
}

void rewrite_log(const std::filesystem::path& from, const std::filesystem::path& to,
                 const std::function<void(logfile::Entry&)>& change) {
  const MatchLog log = must(MatchLog::open(from));
  logfile::WholeLog copy{to, log.header(), tiny_pack()->bytes};
  logfile::Encoder encoder{copy.sink()};
  for (auto cursor = log.cursor(); cursor.advance();) {
    logfile::Entry entry = cursor.entry();
    change(entry);
    encoder.add(entry);
  }
  encoder.flush();
  must(copy.finish());
}

PlayedMatch record_under_other_rules(const std::filesystem::path& log, int ticks) {
  PlayedMatch played = record_match(log, ticks, tiny_pack("tiny-changed"));
  rewrite_log(log, log, [](logfile::Entry& entry) { entry.rules_version = rules_version + 1; });
  return played;
}

World record_bot_match(const std::filesystem::path& log, const SharedPack& pack, MapId map,
                       Tick last) {
  Opening state = start_match(*pack, {.map = map, .seed = 5});
  FileRecorder file{log, pack, state};
  Bots bots{pack, map, BotLevel::normal, 5};
  Referee referee{pack};
  std::vector<Event> events;
  for (std::uint32_t bot = 1; bot <= 4; ++bot) {
    events.push_back({PlayerId{bot}, Join{bot_name(bot), Controller::bot}});
  }
  while (!is_over(state.world) && state.world.tick < last) {
    bots.think(state.world, events);
    if (const auto refereed = referee.decide(state.world, events); !refereed)
      throw std::runtime_error{describe_abort(state.world.tick, refereed.error())};
    const Outcomes outcomes = step(state.world, *pack, events);
    file.recorder().step(events, state.world, outcomes);
    events.clear();
  }
  must(file.finish(state.world));
  return std::move(state.world);
}

std::filesystem::path stored_log_of_mode(const std::string& pack) {
  return fixture("logs/modes") / (pack + std::string{logfile::extension});
}

Result<Verification> verify_log(const std::filesystem::path& log) {
  return MatchLog::open(log, logfile::Trust::nothing).map([](const MatchLog& opened) {
    return verify(opened);
  });
}

std::vector<PlacedBlock> blocks_in(std::string_view bytes) {
  std::vector<PlacedBlock> blocks;
  for (auto offset = logfile::signature_size; offset < bytes.size(); offset = blocks.back().end()) {
    blocks.push_back({offset, logfile::decode_block_header(bytes.substr(offset)).value()});
  }
  return blocks;
}

PlacedBlock block_of(std::string_view bytes, int tick, logfile::BlockType type) {
  for (const PlacedBlock& block : blocks_in(bytes)) {
    const auto& [block_type, size, first, last, checksum] = block.block_header;
    if (block_type == type && first.number <= tick && tick <= last.number) return block;
  }
  throw std::runtime_error{"the log has no such block"};
}

}  // namespace fracas
