// Reads blocks by their frames, and rebuilds an index from them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "shared/log/file.hpp"
#include "shared/log/index.hpp"

namespace fracas::logfile {

[[nodiscard]] std::optional<Frame> frame_at(const File& file, std::uint64_t offset);

// The checked and unpacked contents of the block whose frame is at `offset`.
[[nodiscard]] Result<std::string> contents_at(const File& file, std::uint64_t offset,
                                              const Frame& frame, std::size_t limit = SIZE_MAX);

constexpr std::uint64_t offset_after(std::uint64_t offset, const Frame& frame) {
  return offset + frame_size + frame.size;
}

// Checks every block from `offset` on. The index has no ending, and may have no chapter.
[[nodiscard]] Result<Index> scan_blocks(const File& file, std::uint64_t offset);

}  // namespace fracas::logfile
