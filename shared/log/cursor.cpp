#include "shared/log/cursor.hpp"

#include "shared/log/scan.hpp"

namespace fracas::logfile {

bool Cursor::advance() {
  for (; chapter_ < end_; ++chapter_, reached_.reset()) {
    const Chapter& chapter = reader_->index().chapters[chapter_];
    if (reached_ == chapter.last) continue;
    const auto read = read_moment(chapter);
    if (read) return true;
    note_damage(chapter, read.error());
  }
  return false;
}

Result<> Cursor::read_moment(const Chapter& chapter) {
  if (!reached_ || decoder_.done()) {
    if (auto read = read_block(chapter); !read) return read;
  }
  if (auto read = decoder_.advance(moment_); !read) return read;
  const View& view = moment_.view;
  const std::size_t rows =
      moment_.has_view() ? view.sightings.size() + view.scores.size() + view.crumbles.size() : 0;
  if (rows > allowance_) return fail("its views are over {} times its size", max_expansion);
  allowance_ -= rows;
  reached_ = moment_.tick;
  return {};
}

// A crafted index could else have every chapter read the same bytes. A torn block may end within
// the marker that follows it, as `scan_blocks` explains.
std::optional<Frame> Cursor::frame_in_chapter() const {
  const auto& chapters = reader_->index().chapters;
  const auto frame = frame_at(reader_->file(), offset_);
  const bool overruns =
      frame && chapter_ + 1 < chapters.size() &&
      offset_after(offset_, *frame) - sync_marker.size() > chapters[chapter_ + 1].offset;
  return overruns ? std::nullopt : frame;
}

Result<> Cursor::read_block(const Chapter& chapter) {
  offset_ = reached_ ? offset_after(offset_, *frame_) : chapter.offset;
  frame_ = frame_in_chapter();
  while (reached_ && frame_ && frame_->type > BlockType::end) {
    offset_ = offset_after(offset_, *frame_);
    frame_ = frame_in_chapter();
  }
  if (!frame_) return fail("it has no valid frame");
  if (frame_->first != (reached_ ? *reached_ + Ticks{1} : chapter.first) ||
      (frame_->type == BlockType::steps) != reached_.has_value()) {
    return fail("it doesn't follow from the block before it");
  }
  allowance_ = (reached_ ? allowance_ : 0) + max_expansion * (frame_size + frame_->size);
  const auto contents = contents_at(reader_->file(), offset_, *frame_, allowance_);
  if (!contents) return fail(contents.error());
  allowance_ -= contents->size();
  auto decoder = Decoder::open(*frame_, *contents, pack_);
  if (!decoder) return fail(decoder.error());
  decoder_ = std::move(*decoder);
  return {};
}

void Cursor::note_damage(const Chapter& chapter, Error error) {
  const Tick first = reached_ ? *reached_ + Ticks{1} : chapter.first;
  const Frame frame = frame_.value_or(Frame{.first = first, .last = chapter.last});
  flaws_.push_back(
      {Flaw::Type::damaged, offset_, frame.first, frame.last, std::move(error.message)});
  if (frame.last < chapter.last) flaws_.push_back({Flaw::Type::gap, offset_, first, chapter.last});
}

}  // namespace fracas::logfile
