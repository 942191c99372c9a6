// Matches and logs for the tests of whatever reads or writes a log.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "shared/record/file_recorder.hpp"
#include "shared/record/recorder.hpp"
#include "shared/record/verify.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/must.hpp"

namespace fracas {

[[nodiscard]] SharedPack tiny_pack(const std::string& name = "tiny");

// Where store-log puts it.
[[nodiscard]] std::filesystem::path stored_log_of_this_release();
// The JSON lines that are kept beside a stored log, as fracas-replay gives them now.
[[nodiscard]] std::string exports_of(const std::filesystem::path& stored_log);

// Players named "player-1" and so on join in the first step. Like the swarm's, they then run, turn
// and jump about once a second, sweep their aim, attack twice a second and pick.
class RandomMatch {
 public:
  RandomMatch(SharedPack pack, int players, const Setup& setup = {});

  const SharedPack& pack() const { return pack_; }
  const Opening& opening() const { return state_; }  // until the first step
  const World& world() const { return state_.world; }

  // `first` goes before the players' own events.
  void step(std::vector<Event> first = {});
  // Of the last step.
  const std::vector<Event>& events() const { return events_; }
  const Outcomes& outcomes() const { return state_.outcomes; }

  void play(Recorder& recorder, int ticks);
  void play(LogRecorder& recorder, int ticks);

 private:
  void act(const Player& player);

  SharedPack pack_;
  int players_;
  Random random_;
  Opening state_;
  std::vector<Event> events_;
};

// For each tick.
struct PlayedMatch {
  std::vector<World> worlds;
  std::vector<Outcomes> outcomes;
};

// Four players, with a line of chat at tick 30.
PlayedMatch record_match(const std::filesystem::path& log, int ticks,
                         const SharedPack& pack = tiny_pack());

// Copies a log with its entries changed, and with sound checksums. It holds the tiny pack.
void rewrite_log(const std::filesystem::path& from, const std::filesystem::path& to,
                 const std::function<void(logfile::Entry&)>& change);

// As a release whose simulation differs would have written it: the log holds the tiny pack, its
// bolts flew faster than that pack makes them fly here, and it has another rules version.
PlayedMatch record_under_other_rules(const std::filesystem::path& log, int ticks);

// Four bots play until the match is over, or up to `last`. Gives the world as they left it.
World record_bot_match(const std::filesystem::path& log, const SharedPack& pack, MapId map,
                       Tick last);

// The stored log that guards the rules of one built-in pack.
[[nodiscard]] std::filesystem::path stored_log_of_mode(const std::string& pack);

// With every block checked, as `fracas-replay verify` does.
[[nodiscard]] Result<Verification> verify_log(const std::filesystem::path& log);

struct PlacedBlock {
  std::size_t offset = 0;
  logfile::BlockHeader block_header;

  std::size_t end() const { return offset + logfile::block_header_size + block_header.size; }
};

// Of a log that is whole.
[[nodiscard]] std::vector<PlacedBlock> blocks_in(std::string_view bytes);
// The first block of that type that holds that tick.
[[nodiscard]] PlacedBlock block_of(std::string_view bytes, int tick,
                                   logfile::BlockType type = logfile::BlockType::steps);

}  // namespace fracas
