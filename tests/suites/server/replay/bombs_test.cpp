// Small logs that are made to cost much, given to the real program under a cap on memory and time.
#include <gmock/gmock.h>

#include "proto/pack.pb.h"
#include "shared/record/stored_world.hpp"
#include "tests/support/logs/matches.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

using testing::HasSubstr;

class LogBombs : public testing::Test {
 protected:
  void write(const std::function<void(const logfile::Encoder::Sink&)>& fill,
             const std::string& pack_bytes) const {
    logfile::WholeLog whole{log, {}, pack_bytes};
    fill(whole.sink());
    must(whole.finish());
  }

  // The keyframe, and then steps that each have its view.
  void write_entries(int steps = 0) {
    write(
        [&](const logfile::Encoder::Sink& sink) {
          logfile::Encoder encoder{sink};
          encoder.add(entry);
          entry.keyframe.reset();
          while (entry.tick.number < steps) {
            entry.view.status.tick = ++entry.tick;
            encoder.add(entry);
          }
          encoder.flush();
        },
        pack->bytes);
  }

  void expect_each_reader_to_say(std::string_view cause) const {
    for (const char* command : {"info", "events", "verify"}) {
      const Finished read = run_program(capped({built_program("fracas-replay"), command, log}));
      EXPECT_THAT(read.status, testing::AnyOf(0, 1)) << command;
      EXPECT_THAT(read.output + read.errors, HasSubstr(cause)) << command;
    }
  }

  ScratchFolder folder;
  std::string log = folder / "bomb.fracaslog";
  SharedPack pack = tiny_pack();
  logfile::Entry entry{
      .keyframe = keyframe_of(start_match(*pack, {}).world, logfile::Keyframe::Reason::start),
      .rules_version = rules_version};
};

TEST_F(LogBombs, BlockThatUnpacksThousandsOfTimesIsDamage) {
  // Two bytes for each of sixteen million unknown fields.
  write(
      [](const logfile::Encoder::Sink& sink) {
        sink({.type = logfile::BlockType::segment, .bytes = std::string(32 << 20, '\x78')});
      },
      pack->bytes);
  expect_each_reader_to_say("it unpacks to 33554432 bytes, and the limit is");
}

TEST_F(LogBombs, CrowdedViewThatCostsNoBytesIsDamage) {
  for (std::uint32_t id = 1; id <= 20'000; ++id) entry.view.crumbles.push_back({id});
  write_entries(600);
  expect_each_reader_to_say("its views are over 1024 times its size");
}

TEST_F(LogBombs, LongNameInManyOutcomesIsDamage) {
  const logfile::OutcomeRow::Party party{.name = entry.texts.intern(std::string(4096, 'x'))};
  entry.reports.assign(50'000, {.actor = party, .target = party});
  write_entries();
  expect_each_reader_to_say("a name of over 128 bytes");
}

TEST_F(LogBombs, PackWithALongNameOverManyRecordsIsRefused) {
  proto::Pack message = *pack->message;
  proto::Level& level = *message.add_levels();
  level.set_name(std::string(8 << 20, 'x'));
  proto::Wave& wave = *level.add_waves();
  for (int spawn = 0; spawn < 100'000; ++spawn) wave.add_spawns();
  write([&](const logfile::Encoder::Sink& sink) { logfile::Encoder{sink}.add(entry); },
        message.SerializeAsString());
  expect_each_reader_to_say("it has 8388608 bytes, and the limit is 64");
}

TEST_F(LogBombs, ReportSaysWhereItLeavesOutPlayersAndChat) {
  for (std::uint32_t id = 1; id <= 8193; ++id) entry.view.scores.push_back({PlayerId{id}});
  entry.chat.resize(2001);
  write_entries();
  const Finished report =
      run_program(capped({built_program("fracas-replay"), "report", log, "-o", folder / "a.html"}));
  EXPECT_EQ(report.status, 0);
  EXPECT_THAT(report.errors,
              testing::AllOf(HasSubstr("first 8192 players"), HasSubstr("first 2000 lines")));
}

}  // namespace
}  // namespace fracas
