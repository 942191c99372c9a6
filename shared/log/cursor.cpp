#include "shared/log/cursor.hpp"

#include "shared/log/scan.hpp"

namespace fracas::logfile {

bool Cursor::advance() {
  for (; chapter_ < end_; ++chapter_, reached_.reset()) {
    const Chapter& chapter = reader_->index().chapters[chapter_];
    if (reached_ == chapter.last) continue;
    const auto read = read_entry(chapter);
    if (read) return true;
    note_damage(chapter, read.error());
  }
  return false;
}

Result<> Cursor::read_entry(const Chapter& chapter) {
  if (!reached_ || decoder_.done()) {
    if (auto read = read_block(chapter); !read) return read;
  }
  if (auto read = decoder_.advance(entry_); !read) return read;
  const View& view = entry_.view;
  const std::size_t rows =
      entry_.has_view() ? view.entities.size() + view.scores.size() + view.crumbles.size() : 0;
  if (rows > budget_) return fail("its views are over {} times its size", max_expansion);
  budget_ -= rows;
  reached_ = entry_.tick;
  return {};
}

// A crafted index could else have every chapter read the same bytes. A torn block may end within
// the marker that follows it, as `scan_blocks` explains.
std::optional<BlockHeader> Cursor::block_header_in_chapter() const {
  const auto& chapters = reader_->index().chapters;
  const auto block_header = block_header_at(reader_->file(), offset_);
  const bool overruns =
      block_header && chapter_ + 1 < chapters.size() &&
      offset_after(offset_, *block_header) - sync_marker.size() > chapters[chapter_ + 1].offset;
  return overruns ? std::nullopt : block_header;
}

Result<> Cursor::read_block(const Chapter& chapter) {
  offset_ = reached_ ? offset_after(offset_, *block_header_) : chapter.offset;
  block_header_ = block_header_in_chapter();
  while (reached_ && block_header_ && block_header_->type > BlockType::end) {
    offset_ = offset_after(offset_, *block_header_);
    block_header_ = block_header_in_chapter();
  }
  if (!block_header_) return fail("it has no valid block header");
  if (block_header_->first != (reached_ ? *reached_ + Ticks{1} : chapter.first) ||
      (block_header_->type == BlockType::steps) != reached_.has_value()) {
    return fail("it doesn't follow from the block before it");
  }
  budget_ = (reached_ ? budget_ : 0) + max_expansion * (block_header_size + block_header_->size);
  const auto contents = contents_at(reader_->file(), offset_, *block_header_, budget_);
  if (!contents) return fail(contents.error());
  budget_ -= contents->size();
  auto decoder = Decoder::open(*block_header_, *contents, pack_);
  if (!decoder) return fail(decoder.error());
  decoder_ = std::move(*decoder);
  return {};
}

void Cursor::note_damage(const Chapter& chapter, Error error) {
  const Tick first = reached_ ? *reached_ + Ticks{1} : chapter.first;
  const BlockHeader block_header =
      block_header_.value_or(BlockHeader{.first = first, .last = chapter.last});
  flaws_.push_back({Flaw::Type::damaged, offset_, block_header.first, block_header.last,
                    std::move(error.message)});
  if (block_header.last < chapter.last)
    flaws_.push_back({Flaw::Type::gap, offset_, first, chapter.last});
}

}  // namespace fracas::logfile
