#include "shared/log/reader.hpp"

#include <algorithm>

#include "shared/base/files.hpp"
#include "shared/log/scan.hpp"

namespace fracas::logfile {
namespace {

constexpr std::string_view too_short = "it is cut short before its first keyframe";

Result<Frame> opening_frame(const File& file, std::uint64_t offset, BlockType type) {
  const auto frame = frame_at(file, offset);
  if (offset_after(offset, frame.value_or(Frame{})) > file.size()) return fail("{}", too_short);
  if (!frame || frame->type != type) return fail("its header is damaged at byte {}", offset);
  return *frame;
}

struct StoredIndex {
  std::uint64_t offset = 0;
  Index index;
};

std::optional<StoredIndex> stored_index(const File& file) {
  const auto offset = decode_end(file.read(file.size() - end_size, end_size));
  if (!offset) return std::nullopt;
  const auto frame = frame_at(file, *offset);
  if (!frame || frame->type != BlockType::index ||
      offset_after(*offset, *frame) + end_size != file.size()) {
    return std::nullopt;
  }
  auto index = contents_at(file, *offset, *frame, max_index_bytes).and_then(decode_index);
  if (!index) return std::nullopt;
  return StoredIndex{*offset, std::move(*index)};
}

}  // namespace

Result<Reader> Reader::open(const std::filesystem::path& path, Trust trust) {
  auto file = File::open(path, File::Use::read);
  if (!file) return cannot_read(path, file.error());
  Reader reader{std::move(*file)};
  const auto read = reader.read_opening().and_then([&] { return reader.read_index(trust); });
  if (!read) return cannot_read(path, read.error());
  return reader;
}

Result<> Reader::read_opening() {
  if (auto known = check_signature(file_.read(0, signature_size)); !known) return known;
  const auto frame = opening_frame(file_, signature_size, BlockType::header);
  if (!frame) return fail(frame.error());
  auto header = contents_at(file_, signature_size, *frame).and_then(decode_header);
  if (!header) return fail("its header is damaged: {}", header.error().message);
  header_ = std::move(*header);

  pack_offset_ = offset_after(signature_size, *frame);
  const auto pack_frame = opening_frame(file_, pack_offset_, BlockType::pack);
  if (!pack_frame) return fail(pack_frame.error());
  pack_frame_ = *pack_frame;
  return {};
}

Result<> Reader::read_index(Trust trust) {
  auto stored = stored_index(file_);
  if (stored && trust == Trust::index) {
    index_ = std::move(stored->index);
    return {};
  }
  auto scanned = scan_blocks(file_, offset_after(pack_offset_, pack_frame_));
  if (!scanned) return fail(scanned.error());
  index_ = std::move(*scanned);
  const bool damaged = std::ranges::count(index_.flaws, Flaw::Type::damaged, &Flaw::type) > 0;
  if (index_.chapters.empty())
    return fail("{}", damaged ? "no keyframe in it is whole" : too_short);
  if (!stored) return {};
  index_.ending = stored->index.ending;
  if (!damaged && index_.chapters != stored->index.chapters) {
    index_.flaws.push_back({Flaw::Type::damaged, stored->offset, index_.first_tick(),
                            index_.last_tick(), "this index disagrees with the blocks"});
  }
  return {};
}

Result<std::string> Reader::read_pack() const {
  auto pack = contents_at(file_, pack_offset_, pack_frame_);
  if (!pack) return fail("its pack is damaged: {}", pack.error().message);
  return pack;
}

}  // namespace fracas::logfile
