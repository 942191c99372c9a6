// Walks through a log entry by entry, with one block in memory. Past damage it goes on from the
// next keyframe.
#pragma once

#include <cstddef>
#include <vector>

#include "shared/log/decoder.hpp"
#include "shared/log/reader.hpp"

namespace fracas::logfile {

// A copy goes on by itself. The reader must outlive them all.
class Cursor {
 public:
  // It stands before the keyframe of chapter `first`, and goes on up to that of chapter `end`.
  Cursor(const Reader& reader, PackSize pack, std::size_t first, std::size_t end)
      : reader_(&reader), pack_(pack), chapter_(first), end_(end) {}

  // False at the end, after which there is no entry.
  [[nodiscard]] bool advance();

  const Entry& entry() const { return entry_; }
  std::size_t chapter() const { return chapter_; }

  // What it has met that the index didn't know.
  const std::vector<Flaw>& flaws() const { return flaws_; }

 private:
  Result<> read_entry(const Chapter& chapter);
  Result<> read_block(const Chapter& chapter);
  std::optional<BlockHeader> block_header_in_chapter() const;
  void note_damage(const Chapter& chapter, Error error);

  const Reader* reader_;
  PackSize pack_;
  std::size_t chapter_;
  std::size_t end_;
  std::optional<Tick> reached_;  // in this chapter
  std::size_t budget_ = 0;       // what this chapter has left of `max_expansion`
  std::uint64_t offset_ = 0;
  std::optional<BlockHeader> block_header_;
  Decoder decoder_;
  Entry entry_;
  std::vector<Flaw> flaws_;
};

}  // namespace fracas::logfile
