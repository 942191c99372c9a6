// The file format alone. This program links no simulation, which shows that reading needs none.
#include <fstream>
#include <random>

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "shared/base/compress.hpp"
#include "shared/log/cursor.hpp"
#include "shared/log/whole_log.hpp"
#include "shared/platform/files.hpp"
#include "tests/support/folders.hpp"

namespace fracas::logfile {
namespace {

using testing::HasSubstr;

constexpr PackSize some_pack{.kinds = 3, .skills = 2, .maps = 1};
constexpr int chapter_length = 48;

// Moments of no match, whose numbers go to the ends of their types.
class EntryMaker {
 public:
  explicit EntryMaker(unsigned seed) : random_(seed) {}

  std::vector<Entry> make(int ticks) {
    std::vector<Entry> entries{next(0, Keyframe::Reason::start)};
    for (int tick = 1; tick <= ticks; ++tick) {
      entries.push_back(next(tick, std::nullopt));
      if (tick % chapter_length == 0) entries.push_back(next(tick, Keyframe::Reason::periodic));
    }
    return entries;
  }

 private:
  std::int32_t below(unsigned bound) { return static_cast<std::int32_t>(random_() % bound); }
  std::int32_t any() { return below(3) == 0 ? static_cast<std::int32_t>(random_()) : below(5) - 2; }
  TextId text() { return entry_.texts.intern(fmt::format("name \xff{}", below(6))); }

  Entry next(int tick, std::optional<Keyframe::Reason> reason) {
    entry_.tick = {tick};
    entry_.hash = static_cast<std::uint32_t>(random_());
    entry_.keyframe.reset();
    if (reason) {
      entry_ = {entry_.tick, entry_.hash, Keyframe{*reason, "a world"}, {}, {}, {}, 7};
    }
    entry_.inputs.resize(reason ? 0 : static_cast<std::size_t>(below(3)));
    for (EventRow& input : entry_.inputs) {
      input = {.player = static_cast<PlayerId>(any()), .aim = {any()}, .skill = SkillId{any()}};
    }
    entry_.reports.assign(static_cast<std::size_t>(below(2)),
                          {.actor = {.name = text()}, .at = {{any()}, {any()}}, .amount = any()});
    entry_.chat.assign(below(20) == 0 ? 1 : 0, {text(), text()});
    if (reason || tick % 6 == 0) change_view();
    return entry_;
  }

  void change_view() {
    View& view = entry_.view;
    std::vector<EntityState> entities;
    for (const EntityId id : {EntityId{1}, EntityId{2}, EntityId{900}, EntityId{0xffffffff}}) {
      const EntityState* old = find_row(view.entities, id);
      if (old && below(2) == 0) {
        entities.push_back(extrapolated(*old, entry_.tick - view.status.tick));
      } else if (below(3) != 0) {
        entities.push_back({.id = id,
                            .position = {{any()}, {any()}},
                            .velocity = {{any()}, {any()}},
                            .kind = KindId{below(3)},
                            .name = text()});
      }
    }
    view = {{.tick = entry_.tick, .view_top = {any()}}, entities};
    if (below(2) == 0) view.scores.push_back({.id = PlayerId{3}, .score = any()});
    if (below(2) == 0) view.crumbles.push_back({.id = 1});
  }

  std::mt19937 random_;
  Entry entry_;
};

bool same(const Entry& a, const Entry& b) {
  const auto same_text = [&](const OutcomeRow& report) {
    return a.texts[report.actor.name] == b.texts[report.actor.name];
  };
  return a.tick == b.tick && a.hash == b.hash && a.rules_version == b.rules_version &&
         a.keyframe.has_value() == b.keyframe.has_value() &&
         (!a.keyframe || a.keyframe->world == b.keyframe->world) && a.inputs == b.inputs &&
         a.reports == b.reports && a.chat == b.chat && a.view == b.view &&
         std::ranges::all_of(a.reports, same_text);
}

class LogFormat : public testing::Test {
 protected:
  struct Reading {
    Index index;
    std::vector<Entry> entries;
    std::vector<Flaw> flaws;  // the index's and the cursor's

    std::ptrdiff_t count(Flaw::Type type) const {
      return std::ranges::count(flaws, type, &Flaw::type);
    }
  };
  struct Placed {
    std::size_t start;
    std::size_t end;
    BlockHeader block_header;
  };

  std::string encode(const std::vector<Entry>& entries) const {
    WholeLog log{path, {.room = "room"}, "a pack"};
    Encoder encoder{log.sink()};
    for (const Entry& entry : entries) encoder.add(entry);
    encoder.flush();
    EXPECT_TRUE(log.finish());
    return bytes_of(path);
  }

  // Without a sync, for there are thousands.
  void store(std::string_view contents) const {
    std::filesystem::remove(path);
    std::ofstream{path, std::ios::binary} << contents;
  }

  Result<Reading> read(Trust trust = Trust::index) const {
    return Reader::open(path, trust).map([](const Reader& reader) {
      Reading reading{reader.index(), {}, reader.index().flaws};
      Cursor cursor{reader, some_pack, 0, reader.index().chapters.size()};
      while (cursor.advance()) reading.entries.push_back(cursor.entry());
      std::ranges::copy(cursor.flaws(), std::back_inserter(reading.flaws));
      return reading;
    });
  }

  std::vector<Placed> blocks() const {
    std::vector<Placed> found;
    for (std::size_t at = signature_size; at < bytes.size(); at = found.back().end) {
      const BlockHeader block_header =
          decode_block_header(std::string_view{bytes}.substr(at)).value();
      found.push_back({at, at + block_header_size + block_header.size, block_header});
    }
    return found;
  }

  Placed steps_from(int tick) const {
    const auto all = blocks();
    return *std::ranges::find(all, Tick{tick},
                              [](const Placed& block) { return block.block_header.first; });
  }

  bool begins_as_written(const Reading& reading) const {
    return reading.entries.size() <= written.size() &&
           std::equal(reading.entries.begin(), reading.entries.end(), written.begin(), same);
  }

  void append_segment(Index index, int tick) const {
    Writer writer = Writer::reopen(path, std::move(index)).value();
    Encoder encoder{[&](const Block& block) { EXPECT_TRUE(writer.write(block)); }};
    encoder.add(
        {.tick = {tick}, .keyframe = Keyframe{Keyframe::Reason::resume}, .view = {{{tick}}}});
    encoder.add({.tick = {tick + 1}, .view = {{{tick}}}});
    encoder.flush();
    EXPECT_TRUE(writer.close(LogEnding::finished));
  }

  ScratchFolder folder;
  std::filesystem::path path = folder / "match.fracaslog";
  std::vector<Entry> written = EntryMaker{1}.make(120);
  std::string bytes = encode(written);
};

TEST_F(LogFormat, GivesBackAnyEntriesThatWentIn) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    written = EntryMaker{seed}.make(130);
    encode(written);
    const Reading reading = read().value();
    EXPECT_EQ(reading.entries.size(), written.size());
    EXPECT_TRUE(begins_as_written(reading));
    EXPECT_THAT(reading.flaws, testing::IsEmpty());
  }
}

TEST_F(LogFormat, RebuiltIndexEqualsTheStoredOne) {
  const Index stored = read().value().index;
  EXPECT_EQ(stored.chapters.size(), 3U);
  EXPECT_TRUE(stored.complete());
  EXPECT_EQ(read(Trust::nothing).value().index, stored);
}

TEST_F(LogFormat, WhatFliesStraightIsStoredOnce) {
  const auto size_with = [&](std::vector<EntityState> entities) {
    std::vector<Entry> entries{{.keyframe = Keyframe{Keyframe::Reason::start}}};
    for (int tick = 1; tick <= 36; ++tick) {
      for (EntityState& entity : entities) entity = extrapolated(entity, Ticks{1});
      entries.push_back({.tick = {tick}, .view = {{{tick}}, entities}});
    }
    bytes = encode(entries);
    return steps_from(13).block_header.size;
  };
  EXPECT_EQ(size_with({{.id = EntityId{1}, .velocity = pixels(7, -3), .kind = KindId{0}}}),
            size_with({}));
}

TEST_F(LogFormat, CutAtAnyByteOpensUpToItsLastWholeBlockAndSaysSo) {
  const auto all = blocks();
  const std::size_t first_keyframe_end = all[2].end;
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    SCOPED_TRACE(fmt::format("cut at {}", size));
    store(std::string_view{bytes}.substr(0, size));
    const auto reading = read();
    if (size < first_keyframe_end) {
      ASSERT_THAT(reading.error().message, HasSubstr("cut short before its first keyframe"));
      continue;
    }
    const auto whole = std::prev(std::ranges::upper_bound(all, size, {}, &Placed::end));
    ASSERT_EQ(reading.value().entries.back().tick, whole->block_header.last);
    ASSERT_TRUE(begins_as_written(*reading));
    ASSERT_FALSE(reading->index.complete());
    ASSERT_EQ(reading->count(Flaw::Type::torn), whole->end == size ? 0 : 1);
    ASSERT_EQ(reading->count(Flaw::Type::damaged), 0);
  }
}

TEST_F(LogFormat, SegmentAppendedAfterAnyCutIsReadAndNothingCountsAsDamage) {
  const Placed last = steps_from(109);
  for (std::size_t size = last.start; size < bytes.size(); ++size) {
    SCOPED_TRACE(fmt::format("cut at {}", size));
    store(std::string_view{bytes}.substr(0, size));
    const Index index = read().value().index;
    append_segment(index, index.last_tick().number);

    const Reading reading = read(Trust::nothing).value();
    ASSERT_EQ(reading.entries.back().tick, index.last_tick() + Ticks{1});
    ASSERT_EQ(reading.count(Flaw::Type::damaged), 0);
    ASSERT_TRUE(read_file(path, 1 << 20)->starts_with(std::string_view{bytes}.substr(0, size)));
  }
}

TEST_F(LogFormat, TornBlockThatTheNextMarkerHappensToCompleteHidesNoSegment) {
  const std::string payload = "of a later release" + std::string{sync_marker.substr(0, 1)};
  const std::string torn = encode_block_header({.type = BlockType{99},
                                                .size = static_cast<std::uint32_t>(payload.size()),
                                                .checksum = checksum_of(payload)}) +
                           payload.substr(0, payload.size() - 1);
  store(bytes.substr(0, steps_from(109).end) + torn);
  append_segment(read().value().index, 120);
  const Reading reading = read(Trust::nothing).value();
  EXPECT_EQ(reading.entries.back().tick, Tick{121});
  EXPECT_EQ(reading.count(Flaw::Type::damaged), 0);
}

TEST_F(LogFormat, SegmentFromAnEarlierTickReplacesWhatFollowedIt) {
  append_segment(read().value().index, 48);
  for (const Trust trust : {Trust::index, Trust::nothing}) {
    const Reading reading = read(trust).value();
    EXPECT_EQ(reading.entries.back().tick, Tick{49});
    ASSERT_EQ(reading.flaws.size(), 1U);
    EXPECT_EQ(describe(reading.flaws[0]),
              "The first play of ticks 49 to 120 was lost in a resume.");
  }
}

TEST_F(LogFormat, DamagedBlockIsReportedWithItsTicksAndReadingGoesOnAtTheNextKeyframe) {
  bytes[steps_from(13).end - 3] ^= 1;
  store(bytes);
  for (const Trust trust : {Trust::index, Trust::nothing}) {
    const Reading reading = read(trust).value();
    ASSERT_EQ(reading.flaws.size(), 2U);
    EXPECT_THAT(describe(reading.flaws[0]), HasSubstr("of ticks 13 to 24, is damaged"));
    EXPECT_EQ(describe(reading.flaws[1]), "There is a gap at ticks 13 to 48.");
    EXPECT_EQ(reading.entries[12].tick, Tick{12});
    EXPECT_TRUE(same(reading.entries[13], written[49]));
    EXPECT_TRUE(same(reading.entries.back(), written.back()));
  }
}

TEST_F(LogFormat, NoChangedByteAfterThePackGoesUnnoticed) {
  for (std::size_t at = blocks()[2].start; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] ^= 0x10;
    store(changed);
    const auto reader = Reader::open(path, Trust::nothing);
    ASSERT_GT(std::ranges::count(reader.value().index().flaws, Flaw::Type::damaged, &Flaw::type), 0)
        << "byte " << at;
  }
}

TEST_F(LogFormat, BlockTakenOutOfTheMiddleIsDamage) {
  const Placed block = steps_from(13);
  store(bytes.erase(block.start, block.end - block.start));
  EXPECT_EQ(read().value().count(Flaw::Type::damaged), 1);
}

TEST_F(LogFormat, ZerosLeftByALossOfPowerAreATornEnd) {
  store(bytes.substr(0, steps_from(109).start + 40) + std::string(4096, '\0'));
  const Reading reading = read().value();
  EXPECT_EQ(reading.entries.back().tick, Tick{108});
  EXPECT_EQ(reading.count(Flaw::Type::torn), 1);
  EXPECT_EQ(reading.flaws.size(), 1U);
}

TEST_F(LogFormat, BlockOfAnUnknownTypeIsSkipped) {
  const std::string unknown =
      encode_block_header({.type = BlockType{99}, .size = 3, .checksum = checksum_of("new")});
  store(bytes.insert(steps_from(13).start, unknown + "new"));
  const Reading reading = read().value();
  EXPECT_EQ(reading.entries.size(), written.size());
  EXPECT_THAT(reading.flaws, testing::IsEmpty());
}

TEST_F(LogFormat, ContentsChangedBehindSoundChecksumsAreRefusedOrSafeToLookUp) {
  std::mt19937 random{bytes.size()};
  const Placed block = steps_from(1);
  const std::string contents =
      decompress(bytes.substr(block.start + block_header_size, block.block_header.size), 1 << 20)
          .value();
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string changed = contents;
    changed[random() % changed.size()] = static_cast<char>(random());
    Entry entry = written.front();
    auto decoder = Decoder::open(block.block_header, changed, some_pack);
    while (decoder && !decoder->done() && decoder->advance(entry)) {
      for (const EntityState& entity : entry.view.entities) {
        ASSERT_LT(index_of(entity.kind), some_pack.kinds) << "round " << round;
        ASSERT_TRUE(entry.texts.has(entity.name)) << "round " << round;
      }
    }
    refused += decoder && decoder->done() ? 0 : 1;
  }
  EXPECT_GT(refused, 100);
}

TEST_F(LogFormat, KindThatThePackLacksIsDamage) {
  written[6].view.entities = {{.id = EntityId{1}, .kind = KindId{3}}};
  encode(written);
  EXPECT_THAT(describe(read().value().flaws.at(0)), HasSubstr("its view of tick 6 is malformed"));
}

TEST_F(LogFormat, FloodOfOverlappingFramesIsRefused) {
  std::string flood = bytes.substr(0, steps_from(1).start);
  while (flood.size() < 1 << 20) flood += encode_block_header({.size = 1 << 19});
  store(flood);
  EXPECT_THAT(read().error().message, HasSubstr("damaged in too many places"));
}

TEST_F(LogFormat, WhatIsNoLogIsRefusedWithItsCause) {
  store("name = \"a file of another kind\"\n");
  EXPECT_THAT(read().error().message, HasSubstr("match.fracaslog: it is not a Fracas log"));
  bytes[signature_size - 4] = 2;
  store(bytes);
  EXPECT_THAT(read().error().message, HasSubstr("format version 2"));
  std::filesystem::remove(path);
  EXPECT_THAT(read().error().message, HasSubstr("No such file"));
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  EXPECT_THAT(read().error().message, HasSubstr("not a regular file"));
}

TEST_F(LogFormat, GrowingFileIsReadAsFarAsItWasWrittenAndHasOneWriter) {
  Writer writer = Writer::create(path, {}, "a pack").value();
  Encoder encoder{[&](const Block& block) { EXPECT_TRUE(writer.write(block)); }};
  for (std::size_t at = 0; at <= 30; ++at) encoder.add(written[at]);
  ASSERT_TRUE(writer.publish());
  EXPECT_EQ(read().value().entries.back().tick, Tick{24});
  encoder.flush();
  EXPECT_EQ(read().value().entries.back().tick, Tick{30});
  EXPECT_TRUE(Reader::open(path).value().file().has_writer());
  EXPECT_THAT(Writer::reopen(path, {}).error().message, HasSubstr("another program is writing it"));
}

TEST_F(LogFormat, NewLogGoesThroughALinkAndIsAsPrivateAsTheFileThatItReplaces) {
  const auto real = folder.write("real", "old");
  permissions(real, std::filesystem::perms{0600});
  std::filesystem::remove(path);
  create_symlink(real, path);
  encode(written);
  EXPECT_TRUE(is_symlink(path));
  EXPECT_EQ(bytes_of(real), bytes);
  EXPECT_EQ(status(real).permissions(), std::filesystem::perms{0600});
}

TEST_F(LogFormat, LogThatIsNeverFinishedLeavesTheOldFileAndNoDraft) {
  {
    const WholeLog unfinished{path, {}, "another pack"};
  }
  EXPECT_EQ(bytes_of(path), bytes);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

}  // namespace
}  // namespace fracas::logfile
