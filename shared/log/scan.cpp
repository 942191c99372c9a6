#include "shared/log/scan.hpp"

#include <algorithm>

#include "shared/base/compress.hpp"

namespace fracas::logfile {
namespace {

bool is_whole(std::string_view payload, const BlockHeader& block_header) {
  return payload.size() == block_header.size && checksum_of(payload) == block_header.checksum;
}

// A day's log has half a million blocks, and two calls to the system for each would take most of
// the time of a scan.
class ReadAhead {
 public:
  explicit ReadAhead(const File& file) : file_(file) {}

  // The view lasts until the next call.
  std::string_view at(std::uint64_t offset, std::size_t count) {
    constexpr std::size_t stride = 64 << 10;
    if (offset < start_ || offset + count > start_ + bytes_.size()) {
      start_ = offset;
      bytes_ = bytes_at(file_, offset, std::max(count, stride));
      // A bad spot on the disk may lie just past what is asked for.
      if (bytes_.empty()) bytes_ = bytes_at(file_, offset, count);
    }
    return std::string_view{bytes_}.substr(offset - start_, count);
  }

 private:
  const File& file_;
  std::uint64_t start_ = 0;
  std::string bytes_;
};

// The first block header at `from` or later, or else the file's end.
std::uint64_t find_block(const File& file, std::uint64_t from) {
  constexpr std::size_t stride = 16 << 10;
  for (std::uint64_t start = from; start < file.size(); start += stride) {
    const std::string bytes = bytes_at(file, start, stride + block_header_size);
    for (auto at = bytes.find(sync_marker); at < stride; at = bytes.find(sync_marker, at + 1)) {
      if (decode_block_header(std::string_view{bytes}.substr(at))) return start + at;
    }
  }
  return file.size();
}

// A block is torn if a writer stopped within it: it is short, or a loss of power left zeros in
// place of its end, and all that follows is what a writer does first.
bool is_torn(const File& file, std::uint64_t offset, const std::optional<BlockHeader>& block_header,
             std::uint64_t next) {
  constexpr std::size_t zeros = 16;
  const auto follower = block_header_at(file, next);
  if (follower && follower->type != BlockType::segment && follower->type != BlockType::index) {
    return false;
  }
  return next < offset_after(offset, block_header.value_or(BlockHeader{})) ||
         bytes_at(file, next - zeros, zeros) == std::string(zeros, '\0');
}

Flaw flaw_between(const File& file, const Index& index, std::uint64_t offset, std::uint64_t next) {
  const auto block_header = block_header_at(file, offset);
  Flaw flaw{is_torn(file, offset, block_header, next) ? Flaw::Type::torn : Flaw::Type::damaged,
            offset};
  if (block_header && block_header->type != BlockType::end) {
    flaw.first = block_header->first;
    flaw.last = block_header->last;
    return flaw;
  }
  // Without a block header, its neighbours tell its ticks.
  if (!index.chapters.empty()) flaw.first = index.last_tick() + Ticks{1};
  const BlockHeader follower = block_header_at(file, next).value_or(BlockHeader{});
  flaw.last =
      std::max(flaw.first, follower.first - Ticks{follower.type == BlockType::steps ? 1 : 0});
  return flaw;
}

}  // namespace

std::optional<BlockHeader> block_header_at(const File& file, std::uint64_t offset) {
  return decode_block_header(bytes_at(file, offset, block_header_size));
}

Result<std::string> contents_at(const File& file, std::uint64_t offset,
                                const BlockHeader& block_header, std::size_t limit) {
  const std::string payload = bytes_at(file, offset + block_header_size, block_header.size);
  if (!is_whole(payload, block_header)) return fail("its checksum is wrong");
  return decompress(payload, std::min(limit, max_block_bytes(block_header.type)));
}

Result<Index> scan_blocks(const File& file, std::uint64_t offset, Index index) {
  // False block headers can overlap, and checking each in full would take quadratic time.
  std::uint64_t wasted = 0;
  const std::uint64_t most_wasted = 2 * file.size() + (256U << 20);
  ReadAhead ahead{file};
  while (offset < file.size()) {
    const auto block_header = decode_block_header(ahead.at(offset, block_header_size));
    if (block_header &&
        is_whole(ahead.at(offset + block_header_size, block_header->size), *block_header)) {
      index.note(*block_header, offset);
      offset = offset_after(offset, *block_header);
    } else {
      // The next block header may lie a little way back: now and then its marker happens to supply
      // the very bytes that a torn block lacks, which then looks whole.
      const auto next =
          find_block(file, block_header ? offset + block_header_size : offset - sync_marker.size());
      if (next > offset) index.flaws.push_back(flaw_between(file, index, offset, next));
      wasted +=
          std::min<std::uint64_t>(block_header.value_or(BlockHeader{}).size, file.size() - offset);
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
