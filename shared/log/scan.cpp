#include "shared/log/scan.hpp"

#include <algorithm>

#include "shared/base/compress.hpp"

namespace fracas::logfile {
namespace {

std::optional<std::string> payload_at(const File& file, std::uint64_t offset, const Frame& frame) {
  std::string payload = file.read(offset + frame_size, frame.size);
  if (payload.size() != frame.size || checksum_of(payload) != frame.checksum) return std::nullopt;
  return payload;
}

// The first frame at `from` or later, or else the file's end.
std::uint64_t find_frame(const File& file, std::uint64_t from) {
  constexpr std::size_t stride = 16 << 10;
  for (std::uint64_t start = from; start < file.size(); start += stride) {
    const std::string bytes = file.read(start, stride + frame_size);
    for (auto at = bytes.find(sync_marker); at < stride; at = bytes.find(sync_marker, at + 1)) {
      if (decode_frame(std::string_view{bytes}.substr(at))) return start + at;
    }
  }
  return file.size();
}

// A block is torn if a writer stopped within it: it is short, or a loss of power left zeros in
// place of its end, and all that follows is what a writer does first.
bool is_torn(const File& file, std::uint64_t offset, const std::optional<Frame>& frame,
             std::uint64_t next) {
  constexpr std::size_t zeros = 16;
  const auto follower = frame_at(file, next);
  if (follower && follower->type != BlockType::segment && follower->type != BlockType::index) {
    return false;
  }
  return next < offset_after(offset, frame.value_or(Frame{})) ||
         file.read(next - zeros, zeros) == std::string(zeros, '\0');
}

Flaw flaw_between(const File& file, const Index& index, std::uint64_t offset, std::uint64_t next) {
  const auto frame = frame_at(file, offset);
  Flaw flaw{is_torn(file, offset, frame, next) ? Flaw::Type::torn : Flaw::Type::damaged, offset};
  if (frame && frame->type != BlockType::end) {
    flaw.first = frame->first;
    flaw.last = frame->last;
    return flaw;
  }
  // Without a frame, its neighbours tell its ticks.
  if (!index.chapters.empty()) flaw.first = index.last_tick() + Ticks{1};
  const Frame follower = frame_at(file, next).value_or(Frame{});
  flaw.last =
      std::max(flaw.first, follower.first - Ticks{follower.type == BlockType::steps ? 1 : 0});
  return flaw;
}

}  // namespace

std::optional<Frame> frame_at(const File& file, std::uint64_t offset) {
  return decode_frame(file.read(offset, frame_size));
}

Result<std::string> contents_at(const File& file, std::uint64_t offset, const Frame& frame,
                                std::size_t limit) {
  const auto payload = payload_at(file, offset, frame);
  if (!payload) return fail("its checksum is wrong");
  return decompress(*payload, std::min(limit, max_block_bytes(frame.type)));
}

Result<Index> scan_blocks(const File& file, std::uint64_t offset) {
  Index index;
  // False frames can overlap, and checking each in full would take quadratic time.
  std::uint64_t wasted = 0;
  const std::uint64_t most_wasted = 2 * file.size() + (256U << 20);
  while (offset < file.size()) {
    const auto frame = frame_at(file, offset);
    if (frame && payload_at(file, offset, *frame)) {
      index.note(*frame, offset);
      offset = offset_after(offset, *frame);
    } else {
      // The next frame may lie a little way back: now and then its marker happens to supply the
      // very bytes that a torn block lacks, which then looks whole.
      const auto next = find_frame(file, frame ? offset + frame_size : offset - sync_marker.size());
      if (next > offset) index.flaws.push_back(flaw_between(file, index, offset, next));
      wasted += std::min<std::uint64_t>(frame.value_or(Frame{}).size, file.size() - offset);
      offset = next;
    }
    if (index.flaws.size() > max_flaws || wasted > most_wasted) {
      return fail("it is damaged in too many places");
    }
    if (index.chapters.size() > max_chapters) {
      return fail("it has more than {} keyframes", max_chapters);
    }
  }
  return index;
}

}  // namespace fracas::logfile
