// Reads blocks by their block headers, and rebuilds an index from them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "shared/log/index.hpp"
#include "shared/platform/file.hpp"

namespace fracas::logfile {

// What the disk can't give counts as damage, and the rest is still read.
inline std::string bytes_at(const File& file, std::uint64_t offset, std::size_t count) {
  return file.read(offset, count).value_or("");
}

[[nodiscard]] std::optional<BlockHeader> block_header_at(const File& file, std::uint64_t offset);

// The checked and unpacked contents of the block whose block header is at `offset`.
[[nodiscard]] Result<std::string> contents_at(const File& file, std::uint64_t offset,
                                              const BlockHeader& block_header,
                                              std::size_t limit = SIZE_MAX);

constexpr std::uint64_t offset_after(std::uint64_t offset, const BlockHeader& block_header) {
  return offset + block_header_size + block_header.size;
}

// Checks every block from `offset` on, and adds it to the index of those before. The result may
// have no chapter.
[[nodiscard]] Result<Index> scan_blocks(const File& file, std::uint64_t offset, Index index = {});

}  // namespace fracas::logfile
