// The limits on logs in docs/limits.md that the format alone sets.
#include <gmock/gmock.h>

#include "shared/base/compress.hpp"
#include "shared/log/cursor.hpp"
#include "shared/log/whole_log.hpp"
#include "tests/support/folders.hpp"

namespace fracas::logfile {
namespace {

using testing::HasSubstr;

constexpr PackSize one_of_each{1, 1, 1};

Entry first_entry() { return {.keyframe = Keyframe{Keyframe::Reason::start}}; }

Block block_with(const Entry& entry) {
  Block encoded;
  Encoder{[&](Block block) { encoded = std::move(block); }}.add(entry);
  return encoded;
}

std::string verdict_on_block(const Block& block) {
  Entry entry;
  const auto read = Decoder::open({.type = block.type}, block.bytes, one_of_each)
                        .and_then([&](Decoder&& decoder) { return decoder.advance(entry); });
  return read ? "accepted" : read.error().message;
}

std::string framed(BlockType type, int first, int last, const std::string& payload = "") {
  return encode_block_header({type,
                              static_cast<std::uint32_t>(payload.size()),
                              {first},
                              {last},
                              checksum_of(payload)}) +
         payload;
}

class LogLimits : public testing::Test {
 protected:
  Result<Reader> open_with(const std::string& blocks) const {
    return Reader::open(folder.write("a.fracaslog", opening + blocks));
  }

  static std::vector<Flaw> flaws_met_in(const Reader& reader) {
    Cursor cursor{reader, one_of_each, 0, reader.index().chapters.size()};
    while (cursor.advance()) {
    }
    return cursor.flaws();
  }

  ScratchFolder folder;
  std::string opening = encode_signature() + framed(BlockType::header, 0, 0, compress("", 1)) +
                        framed(BlockType::pack, 0, 0);
  std::string keyframe =
      framed(BlockType::segment, 0, 0, compress(block_with(first_entry()).bytes, 1));
};

TEST_F(LogLimits, FrameIsValidUpToTheSizeOfItsTypeAndUpToTwoDays) {
  for (const auto& [type, size] : {std::pair{BlockType::header, 64U << 10},
                                   {BlockType::pack, 40U << 20},
                                   {BlockType::steps, 32U << 20}}) {
    EXPECT_TRUE(decode_block_header(encode_block_header({type, size})));
    EXPECT_FALSE(decode_block_header(encode_block_header({type, size + 1})));
  }
  const Tick last = Tick{} + std::chrono::hours{48};
  EXPECT_TRUE(decode_block_header(encode_block_header({.last = last})));
  EXPECT_FALSE(decode_block_header(encode_block_header({.last = last + Ticks{1}})));
}

TEST_F(LogLimits, HeaderThatUnpacksPastItsLimitIsRefused) {
  opening =
      encode_signature() + framed(BlockType::header, 0, 0, compress(std::string(65'537, 'x'), 1));
  EXPECT_THAT(open_with("").error().message, HasSubstr("the limit is 65536"));
}

TEST_F(LogLimits, ChapterEndsWithinAMinute) {
  EXPECT_EQ(open_with(keyframe + framed(BlockType::steps, 1, 3600))->index().last_tick(),
            Tick{3600});
  const Index longer = open_with(keyframe + framed(BlockType::steps, 1, 3601))->index();
  EXPECT_EQ(longer.last_tick(), Tick{});
  EXPECT_EQ(longer.flaws.at(0).type, Flaw::Type::damaged);
}

TEST_F(LogLimits, TooManyChaptersOrFlawsAreRefused) {
  const auto segments = [](std::size_t count, int apart) {
    std::string blocks;
    for (int tick = 0; count-- > 0; tick += apart) blocks += framed(BlockType::segment, tick, tick);
    return blocks;
  };
  EXPECT_THAT(open_with(segments(max_chapters + 1, 0)).error().message,
              HasSubstr("more than 262144 keyframes"));
  EXPECT_THAT(open_with(segments(max_flaws + 2, 1)).error().message, HasSubstr("too many places"));
}

TEST_F(LogLimits, IndexPastItsLimitIsRebuiltFromTheBlocks) {
  const auto ending_with = [&](std::size_t padding) {
    std::string index = encode_index({{{opening.size(), {}, {}}}, {}, LogEnding::finished});
    // Unknown fields of a mebibyte each.
    for (; padding > 0; --padding) index += "\x7a\x80\x80\x40" + std::string(1 << 20, 'x');
    return open_with(keyframe + framed(BlockType::index, 0, 0, compress(index, 1)) +
                     encode_end(opening.size() + keyframe.size()))
        ->index()
        .ending;
  };
  EXPECT_EQ(ending_with(7), LogEnding::finished);
  EXPECT_EQ(ending_with(8), LogEnding::open);
}

TEST_F(LogLimits, IndexCantHaveAChapterReadTheBytesOfTheNext) {
  const std::string cover = framed(BlockType{99}, 0, 0, keyframe);
  const std::string steps = framed(BlockType::steps, 1, 1, compress(std::string("\x12\4hash"), 1));
  const std::size_t inner = opening.size() + keyframe.size() + block_header_size;
  const std::string blocks = keyframe + cover + steps;
  const std::string index =
      encode_index({{{opening.size(), {}, {1}}, {inner, {1}, {1}}}, {}, LogEnding::finished});
  const auto reader = open_with(blocks + framed(BlockType::index, 1, 1, compress(index, 1)) +
                                encode_end(opening.size() + blocks.size()));
  EXPECT_EQ(flaws_met_in(reader.value()).at(0).cause, "it has no valid block header");
}

TEST_F(LogLimits, BlockOfTooManyRecordsIsRefusedBeforeItIsParsed) {
  Block block = block_with(first_entry());
  for (std::size_t field = 0; field < max_block_records; ++field) block.bytes += "\x78\x01";
  EXPECT_THAT(verdict_on_block(block), HasSubstr("more than 1024 records"));
}

TEST_F(LogLimits, RowsOfATickAndOfAViewAreBounded) {
  Entry entry = first_entry();
  entry.chat.resize(max_rows + 1);
  EXPECT_THAT(verdict_on_block(block_with(entry)), HasSubstr("more than 524288 rows"));

  entry = first_entry();
  for (std::uint32_t id = 1; id <= max_view_rows; ++id) entry.view.crumbles.push_back({id});
  EXPECT_EQ(verdict_on_block(block_with(entry)), "accepted");
  entry.view.crumbles.push_back({max_view_rows + 1});
  EXPECT_THAT(verdict_on_block(block_with(entry)), HasSubstr("too large"));
}

TEST_F(LogLimits, NameIsShorterThanALineOfChat) {
  const auto verdict_on_remark = [](std::size_t name_size) {
    Entry entry = first_entry();
    entry.chat = {{entry.texts.intern(std::string(name_size, 'n')),
                   entry.texts.intern(std::string(max_text_size, 't'))}};
    return verdict_on_block(block_with(entry));
  };
  EXPECT_EQ(verdict_on_remark(128), "accepted");
  EXPECT_THAT(verdict_on_remark(129), HasSubstr("a name of over 128 bytes"));
}

// The decoder refuses a block with a text that gets no number.
TEST_F(LogLimits, TextsGetNoNumberPastTheirSizeCountOrTotal) {
  EXPECT_EQ(Texts{}.intern(std::string(max_text_size + 1, 'x')), TextId::empty);
  const auto count_that_fits = [](std::size_t size) {
    Texts texts;
    while (texts.intern(fmt::format("{:{}}", texts.size(), size)) != TextId::empty) {
    }
    return texts.size();
  };
  EXPECT_EQ(count_that_fits(6), 262'144U);
  EXPECT_EQ(count_that_fits(4096), 1U + (8U << 20) / 4096);
}

TEST_F(LogLimits, DraftsOfKilledWritersAreRemovedAndNoOthers) {
  const Writer living = Writer::create(folder / "b.fracaslog", {}, "a pack").value();
  const auto abandoned = folder.write("a.fracaslog.0123abcd.part", opening);
  folder.write("film.mkv.0123abcd.part", "somebody else's");
  remove_abandoned_drafts(folder.path());
  EXPECT_FALSE(exists(abandoned));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 2);
}

}  // namespace
}  // namespace fracas::logfile
