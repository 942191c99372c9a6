// A whole log as bytes, for sending it on without a file.
#pragma once

#include <string>

#include "shared/log/header.hpp"
#include "shared/log/index.hpp"

namespace fracas::logfile {

class MemoryLog {
 public:
  MemoryLog(const Header& header, std::string pack) {
    add({.type = BlockType::header, .bytes = encode_header(header)});
    add({.type = BlockType::pack, .bytes = std::move(pack)});
  }

  std::size_t size() const { return bytes_.size(); }

  void add(const Block& block) {
    index_.note({.type = block.type, .first = block.first, .last = block.last}, bytes_.size());
    bytes_ += encode_block(block);
  }

  [[nodiscard]] Result<std::string> finish(LogEnding ending) && {
    if (index_.chapters.empty()) return fail("no keyframe in the log is whole");
    index_.ending = ending;
    const std::uint64_t offset = bytes_.size();
    add(index_block(index_));
    return std::move(bytes_) + encode_end(offset);
  }

 private:
  std::string bytes_ = encode_signature();
  Index index_;
};

}  // namespace fracas::logfile
