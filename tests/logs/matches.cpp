#include "tests/logs/matches.hpp"

#include "server/content/packs.hpp"
#include "shared/base/files.hpp"
#include "shared/record/match_log.hpp"
#include "shared/sim/queries.hpp"
#include "tests/support/process.hpp"

namespace fracas {

std::filesystem::path test_logs_folder() { return source_folder() / "tests" / "logs"; }

SharedPack tiny_pack(const std::string& name) {
  return must(open_pack({.pack = test_logs_folder() / name})).pack;
}

std::filesystem::path stored_log_of_this_release() {
  return test_logs_folder() / fmt::format("format-{}-rules-{}{}", logfile::format_version,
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

  Move move{character.held, character.jump_held};
  if (move.direction.x == 0 || random_.below(60) == 0) move.direction.x = 2 * random_.below(2) - 1;
  if (random_.below(move.jump ? 12 : 48) == 0) move.jump = !move.jump;
  if (move != Move{character.held, character.jump_held}) send(move);

  const Angle aim = wrapped({phase * 23 + random_.below(40)});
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

void RandomMatch::play(Scribe& scribe, int ticks) {
  for (int done = 0; done < ticks; ++done) {
    step();
    scribe.step(events_, world(), outcomes());
  }
}

PlayedMatch record_match(const std::filesystem::path& log, int ticks, const SharedPack& pack) {
  RandomMatch match{pack, 4};
  FileRecorder recorder{log, pack, match.opening()};
  PlayedMatch played{{match.world()}, {match.outcomes()}};
  for (int tick = 1; tick <= ticks; ++tick) {
    if (tick == 30) recorder.scribe().chat("player-2", "good luck");
    match.play(recorder.scribe(), 1);
    played.worlds.push_back(match.world());
    played.outcomes.push_back(match.outcomes());
  }
  must(recorder.finish(match.world()));
  return played;
}

void rewrite_log(const std::filesystem::path& from, const std::filesystem::path& to,
                 const std::function<void(logfile::Moment&)>& change) {
  const MatchLog log = must(MatchLog::open(from));
  logfile::WholeLog copy{to, log.header(), tiny_pack()->bytes};
  logfile::Encoder encoder{copy.sink()};
  for (auto cursor = log.cursor(); cursor.advance();) {
    logfile::Moment moment = cursor.moment();
    change(moment);
    encoder.add(moment);
  }
  encoder.flush();
  must(copy.finish());
}

PlayedMatch record_under_other_rules(const std::filesystem::path& log, int ticks) {
  PlayedMatch played = record_match(log, ticks, tiny_pack("tiny-changed"));
  rewrite_log(log, log, [](logfile::Moment& moment) { moment.rules_version = rules_version + 1; });
  return played;
}

Result<Verification> verify_log(const std::filesystem::path& log) {
  return MatchLog::open(log, logfile::Trust::nothing).map([](const MatchLog& opened) {
    return verify(opened);
  });
}

std::vector<PlacedFrame> frames_in(std::string_view bytes) {
  std::vector<PlacedFrame> frames;
  for (auto offset = logfile::signature_size; offset < bytes.size(); offset = frames.back().end()) {
    frames.push_back({offset, logfile::decode_frame(bytes.substr(offset)).value()});
  }
  return frames;
}

PlacedFrame block_of(std::string_view bytes, int tick, logfile::BlockType type) {
  for (const PlacedFrame& block : frames_in(bytes)) {
    const auto& [block_type, size, first, last, checksum] = block.frame;
    if (block_type == type && first.number <= tick && tick <= last.number) return block;
  }
  throw std::runtime_error{"the log has no such block"};
}

}  // namespace fracas
