#include "shared/log/reader.hpp"

#include <algorithm>

#include "shared/log/scan.hpp"
#include "shared/platform/files.hpp"

namespace fracas::logfile {
namespace {

constexpr std::string_view too_short = "it is cut short before its first keyframe";

Result<BlockHeader> opening_block(const File& file, std::uint64_t offset, BlockType type) {
  const auto block_header = block_header_at(file, offset);
  if (offset_after(offset, block_header.value_or(BlockHeader{})) > file.size())
    return fail("{}", too_short);
  if (!block_header || block_header->type != type)
    return fail("its header is damaged at byte {}", offset);
  return *block_header;
}

struct StoredIndex {
  std::uint64_t offset = 0;
  Index index;
};

std::optional<StoredIndex> stored_index(const File& file) {
  const auto offset = decode_end(bytes_at(file, file.size() - end_size, end_size));
  if (!offset) return std::nullopt;
  const auto block_header = block_header_at(file, *offset);
  if (!block_header || block_header->type != BlockType::index ||
      offset_after(*offset, *block_header) + end_size != file.size()) {
    return std::nullopt;
  }
  auto index = contents_at(file, *offset, *block_header, max_index_bytes).and_then(decode_index);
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
  if (auto known = check_signature(bytes_at(file_, 0, signature_size)); !known) return known;
  const auto block_header = opening_block(file_, signature_size, BlockType::header);
  if (!block_header) return fail(block_header.error());
  auto header = contents_at(file_, signature_size, *block_header).and_then(decode_header);
  if (!header) return fail("its header is damaged: {}", header.error().message);
  header_ = std::move(*header);

  pack_offset_ = offset_after(signature_size, *block_header);
  const auto pack_block = opening_block(file_, pack_offset_, BlockType::pack);
  if (!pack_block) return fail(pack_block.error());
  pack_block_ = *pack_block;
  return {};
}

Result<> Reader::read_index(Trust trust) {
  auto stored = stored_index(file_);
  if (stored && trust == Trust::index) {
    index_ = std::move(stored->index);
    return {};
  }
  auto scanned = scan_blocks(file_, offset_after(pack_offset_, pack_block_));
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
  auto pack = contents_at(file_, pack_offset_, pack_block_);
  if (!pack) return fail("its pack is damaged: {}", pack.error().message);
  return pack;
}

Digest Reader::fingerprint() const {
  // An excerpt drops the settings, and one from the start is still the same match.
  Header header = header_;
  header.settings.clear();
  return sha256(encode_header(header) + encode_block_header(pack_block_) +
                bytes_at(file_, index_.chapters.front().offset, block_header_size));
}

Result<> Reader::catch_up(const std::filesystem::path& path) {
  auto file = File::open(path, File::Use::read);
  if (!file) return cannot_read(path, file.error());
  Chapter& last = index_.chapters.back();
  const auto keyframe = block_header_at(*file, last.offset);
  if (!keyframe || file->size() < file_.size() ||
      encode_block_header(*keyframe) != bytes_at(file_, last.offset, block_header_size)) {
    return cannot_read(path, {"another file has taken its place"});
  }
  file_ = std::move(*file);
  if (auto stored = stored_index(file_)) {
    index_ = std::move(stored->index);
    return {};
  }
  // The last block may have been half written, so the last chapter is walked again.
  last.last = last.first;
  std::erase_if(index_.flaws, [&](const Flaw& flaw) { return flaw.offset > last.offset; });
  auto scanned = scan_blocks(file_, offset_after(last.offset, *keyframe), index_);
  if (!scanned) return cannot_read(path, scanned.error());
  index_ = std::move(*scanned);
  return {};
}

}  // namespace fracas::logfile
