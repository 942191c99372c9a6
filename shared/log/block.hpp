// The outer layer of a log: a signature, then blocks, each behind a block header that lets a reader
// check it, skip it, and find the next one after damage.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/base/result.hpp"
#include "shared/base/time.hpp"

namespace fracas::logfile {

inline constexpr std::string_view extension = ".fracaslog";
inline constexpr std::uint32_t format_version = 1;

inline constexpr std::size_t signature_size = 16;
inline constexpr std::size_t block_header_size = 25;

// No text and no small number holds these bytes, so a player can't plant a block header.
inline constexpr std::string_view sync_marker = "\xF5\xC0\xFA\xC1";

// Readers skip the types that they don't know.
enum class BlockType : std::uint8_t {
  header = 1,
  pack = 2,
  segment = 3,   // a keyframe that need not follow from what came before
  keyframe = 4,  // one that does
  steps = 5,
  index = 6,
  end = 7,  // where the index is
};

// Both as stored and unpacked.
[[nodiscard]] constexpr std::size_t max_block_bytes(BlockType type) {
  if (type == BlockType::header) return std::size_t{1} << 16;
  return std::size_t{type == BlockType::pack ? 40U : 32U} << 20;
}

// What a reader spends on a file follows from the file's size: a chapter may come to this many
// bytes unpacked and rows in view, together, for each of its own bytes. The hashes and ids of a
// real match don't compress, which keeps it far below.
inline constexpr std::size_t max_expansion = 1024;

// Of one block, which has a few dozen: its messages and lists, and the fields of later releases.
inline constexpr std::size_t max_block_records = 1024;

// A match's results are still shown after its last possible tick.
inline constexpr Tick latest_tick = Tick{} + 2 * longest_match;

[[nodiscard]] constexpr bool is_tick_range(Tick first, Tick last) {
  return Tick{} <= first && first <= last && last <= latest_tick;
}

struct BlockHeader {
  BlockType type = BlockType::steps;
  std::uint32_t size = 0;  // of the payload that follows
  Tick first;
  Tick last;
  std::uint32_t checksum = 0;  // of that payload
};

// A block before it is compressed and framed.
struct Block {
  BlockType type = BlockType::steps;
  Tick first;
  Tick last;
  std::string bytes;
};

[[nodiscard]] std::string encode_signature();
[[nodiscard]] Result<> check_signature(std::string_view bytes);

[[nodiscard]] std::uint32_t checksum_of(std::string_view bytes);

// A block as a file holds it: compressed, behind its block header.
[[nodiscard]] std::string encode_block(const Block& block);

[[nodiscard]] std::string encode_block_header(const BlockHeader& block_header);
// None unless `bytes` begin with a block header that passes its check and keeps to the limits.
[[nodiscard]] std::optional<BlockHeader> decode_block_header(std::string_view bytes);

// The `end` block, which is not compressed, so that it always has this size with its block header.
inline constexpr std::size_t end_size = block_header_size + sizeof(std::uint64_t);
[[nodiscard]] std::string encode_end(std::uint64_t index_offset);
[[nodiscard]] std::optional<std::uint64_t> decode_end(std::string_view bytes);

}  // namespace fracas::logfile
