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
  reached_ = moment_.tick;
  return {};
}

Result<> Cursor::read_block(const Chapter& chapter) {
  const File& file = reader_->file();
  offset_ = reached_ ? offset_after(offset_, *frame_) : chapter.offset;
  frame_ = frame_at(file, offset_);
  while (reached_ && frame_ && frame_->type > BlockType::end) {
    offset_ = offset_after(offset_, *frame_);
    frame_ = frame_at(file, offset_);
  }
  if (!frame_) return fail("it has no valid frame");
  if (frame_->first != (reached_ ? *reached_ + Ticks{1} : chapter.first) ||
      (frame_->type == BlockType::steps) != reached_.has_value()) {
    return fail("it doesn't follow from the block before it");
  }
  auto decoder = contents_at(file, offset_, *frame_).and_then([&](const std::string& contents) {
    return Decoder::open(*frame_, contents, pack_);
  });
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
