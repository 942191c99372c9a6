#include "shared/log/index.hpp"

#include <algorithm>
#include <array>

#include "proto/log.pb.h"
#include "shared/pack/census.hpp"

namespace fracas::logfile {
namespace {

constexpr Ticks one_tick{1};

// Whether something is wrong with the file after the last keyframe.
bool is_broken(const Index& index) {
  return !index.flaws.empty() &&
         (index.chapters.empty() || index.flaws.back().offset > index.chapters.back().offset);
}

void note_misplaced(Index& index, const BlockHeader& block_header, std::uint64_t offset) {
  if (is_broken(index)) return;
  index.flaws.push_back({Flaw::Type::damaged, offset, block_header.first, block_header.last,
                         "it doesn't follow from the block before it"});
}

void note_steps(Index& index, const BlockHeader& block_header, std::uint64_t offset) {
  if (index.chapters.empty() || is_broken(index) ||
      block_header.first != index.last_tick() + one_tick ||
      block_header.last - index.chapters.back().first > longest_chapter) {
    note_misplaced(index, block_header, offset);
  } else {
    index.chapters.back().last = block_header.last;
  }
}

void note_keyframe(Index& index, const BlockHeader& block_header, std::uint64_t offset) {
  const Tick tick = block_header.first;
  const Tick reached = index.chapters.empty() ? tick : index.last_tick();
  if (tick != reached && block_header.type != BlockType::segment)
    note_misplaced(index, block_header, offset);
  if (tick > reached) index.flaws.push_back({Flaw::Type::gap, offset, reached + one_tick, tick});
  if (tick < reached) {
    index.flaws.push_back({Flaw::Type::replaced, offset, tick + one_tick, reached});
    while (!index.chapters.empty() && index.chapters.back().first > tick) index.chapters.pop_back();
    if (!index.chapters.empty()) index.chapters.back().last = std::min(index.last_tick(), tick);
  }
  index.chapters.push_back({offset, tick, tick});
}

bool can_follow(const Index& index, const Chapter& chapter) {
  return is_tick_range(chapter.first, chapter.last) &&
         chapter.last - chapter.first <= longest_chapter &&
         (index.chapters.empty() ||
          (index.last_tick() <= chapter.first && index.chapters.back().offset < chapter.offset));
}

}  // namespace

std::string_view name_of(Flaw::Type type) {
  constexpr std::array names{"damaged", "torn", "gap", "replaced"};
  return names.at(static_cast<std::size_t>(type));
}

std::string describe(const Flaw& flaw) {
  const auto ticks = flaw.first == flaw.last
                         ? fmt::format("tick {}", flaw.first.number)
                         : fmt::format("ticks {} to {}", flaw.first.number, flaw.last.number);
  switch (flaw.type) {
    case Flaw::Type::damaged:
      return fmt::format("The block at byte {}, of {}, is damaged{}{}.", flaw.offset, ticks,
                         flaw.cause.empty() ? "" : ": ", flaw.cause);
    case Flaw::Type::torn:
      return fmt::format("The block at byte {}, of {}, is cut short.", flaw.offset, ticks);
    case Flaw::Type::gap:
      return fmt::format("There is a gap at {}.", ticks);
    case Flaw::Type::replaced:
      break;
  }
  return fmt::format("The first play of {} was lost in a resume.", ticks);
}

std::size_t Index::chapter_at(Tick tick) const {
  const auto after = std::ranges::upper_bound(chapters, tick, {}, &Chapter::first);
  return after == chapters.begin() ? 0 : static_cast<std::size_t>(after - chapters.begin()) - 1;
}

void Index::note(const BlockHeader& block_header, std::uint64_t offset) {
  if (block_header.type == BlockType::steps) note_steps(*this, block_header, offset);
  if (block_header.type == BlockType::segment || block_header.type == BlockType::keyframe) {
    note_keyframe(*this, block_header, offset);
  }
}

std::string encode_index(const Index& index) {
  proto::logfile::Index message;
  for (const Chapter& chapter : index.chapters) {
    message.add_chapter_offsets(chapter.offset);
    message.add_chapter_firsts(chapter.first.number);
    message.add_chapter_lasts(chapter.last.number);
  }
  for (const Flaw& flaw : index.flaws) {
    message.add_flaw_types(static_cast<std::uint32_t>(flaw.type));
    message.add_flaw_offsets(flaw.offset);
    message.add_flaw_firsts(flaw.first.number);
    message.add_flaw_lasts(flaw.last.number);
  }
  message.set_ending(static_cast<std::uint32_t>(index.ending));
  return message.SerializeAsString();
}

Block index_block(const Index& index) {
  return {BlockType::index, index.last_tick(), index.last_tick(), encode_index(index)};
}

Result<Index> decode_index(const std::string& bytes) {
  proto::logfile::Index message;
  if (!parse_within(bytes, max_block_records, message)) return fail("the index can't be parsed");
  const int chapters = message.chapter_offsets_size();
  const int flaws = message.flaw_types_size();
  Index index{.ending = LogEnding{message.ending()}};
  if (chapters == 0 || std::cmp_greater(chapters, max_chapters) ||
      std::cmp_greater(flaws, max_flaws) || index.ending > LogEnding::abandoned ||
      message.chapter_firsts_size() != chapters || message.chapter_lasts_size() != chapters ||
      message.flaw_offsets_size() != flaws || message.flaw_firsts_size() != flaws ||
      message.flaw_lasts_size() != flaws) {
    return fail("the index is malformed");
  }
  for (int at = 0; at < chapters; ++at) {
    const Chapter chapter{
        message.chapter_offsets(at), {message.chapter_firsts(at)}, {message.chapter_lasts(at)}};
    if (!can_follow(index, chapter)) return fail("the index is out of order");
    index.chapters.push_back(chapter);
  }
  for (int at = 0; at < flaws; ++at) {
    const Flaw::Type type{message.flaw_types(at)};
    if (type > Flaw::Type::replaced) return fail("the index has an unknown type of flaw");
    index.flaws.push_back(
        {type, message.flaw_offsets(at), {message.flaw_firsts(at)}, {message.flaw_lasts(at)}});
  }
  return index;
}

}  // namespace fracas::logfile
