#include "shared/log/block.hpp"

#include <bit>

#include <xxhash.h>

#include "shared/base/compress.hpp"

namespace fracas::logfile {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie");

// Its first byte and its line ends show up a transfer that took the file for text.
constexpr std::string_view magic =
    "\x89"
    "FRACASLOG\r\n";

template <typename Number>
void put(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

template <typename Number>
Number take(std::string_view& bytes) {
  Number number{};
  bytes.copy(reinterpret_cast<char*>(&number), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

}  // namespace

std::string encode_signature() {
  std::string bytes{magic};
  put(bytes, format_version);
  return bytes;
}

Result<> check_signature(std::string_view bytes) {
  if (bytes.size() < signature_size && encode_signature().starts_with(bytes)) {
    return fail("it is cut short before its first keyframe");
  }
  if (bytes.size() < signature_size || !bytes.starts_with(magic)) {
    return fail("it is not a Fracas log");
  }
  bytes.remove_prefix(magic.size());
  const auto version = take<std::uint32_t>(bytes);
  if (version == 0 || version > format_version) {
    return fail("it has format version {}, and this release reads up to {}", version,
                format_version);
  }
  return {};
}

std::uint32_t checksum_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(XXH3_64bits(bytes.data(), bytes.size()));
}

std::string encode_block_header(const BlockHeader& block_header) {
  std::string bytes{sync_marker};
  put(bytes, block_header.type);
  put(bytes, block_header.size);
  put(bytes, block_header.first.number);
  put(bytes, block_header.last.number);
  put(bytes, block_header.checksum);
  put(bytes, checksum_of(bytes));
  return bytes;
}

std::string encode_block(const Block& block) {
  // The cheapest level, as the tracks are columns of differences already.
  const std::string payload = compress(block.bytes, 1);
  return encode_block_header({block.type, static_cast<std::uint32_t>(payload.size()), block.first,
                              block.last, checksum_of(payload)}) +
         payload;
}

std::optional<BlockHeader> decode_block_header(std::string_view bytes) {
  if (bytes.size() < block_header_size || !bytes.starts_with(sync_marker)) return std::nullopt;
  const auto expected = checksum_of(bytes.substr(0, block_header_size - sizeof(std::uint32_t)));
  bytes.remove_prefix(sync_marker.size());
  const BlockHeader block_header{.type = take<BlockType>(bytes),
                                 .size = take<std::uint32_t>(bytes),
                                 .first = {take<std::int32_t>(bytes)},
                                 .last = {take<std::int32_t>(bytes)},
                                 .checksum = take<std::uint32_t>(bytes)};
  if (take<std::uint32_t>(bytes) != expected ||
      block_header.size > max_block_bytes(block_header.type) ||
      !is_tick_range(block_header.first, block_header.last)) {
    return std::nullopt;
  }
  return block_header;
}

std::string encode_end(std::uint64_t index_offset) {
  std::string payload;
  put(payload, index_offset);
  return encode_block_header({.type = BlockType::end,
                              .size = sizeof index_offset,
                              .checksum = checksum_of(payload)}) +
         payload;
}

std::optional<std::uint64_t> decode_end(std::string_view bytes) {
  if (bytes.size() != end_size) return std::nullopt;
  std::string_view payload = bytes.substr(block_header_size);
  const auto index_offset = take<std::uint64_t>(payload);
  if (bytes != encode_end(index_offset)) return std::nullopt;
  return index_offset;
}

}  // namespace fracas::logfile
