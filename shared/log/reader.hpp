// An open log. It holds the file as far as it was written at the opening, so one that still grows
// reads like any other.
#pragma once

#include <filesystem>
#include <string>

#include "shared/base/digest.hpp"
#include "shared/log/header.hpp"
#include "shared/log/index.hpp"
#include "shared/platform/file.hpp"

namespace fracas::logfile {

enum class Trust {
  index,    // if the file has one; damage then shows when it is reached
  nothing,  // every block is checked at once
};

class Reader {
 public:
  // What it accepts has at least one chapter.
  [[nodiscard]] static Result<Reader> open(const std::filesystem::path& path,
                                           Trust trust = Trust::index);

  const File& file() const { return file_; }
  const Header& header() const { return header_; }
  const Index& index() const { return index_; }

  // A serialised `proto::Pack`.
  [[nodiscard]] Result<std::string> read_pack() const;

  // It stays the same while the log grows, and wherever it is copied.
  [[nodiscard]] Digest fingerprint() const;

  // Takes in what was written to its file since, at the cost of that and one chapter. Cursors from
  // before are fit for nothing.
  [[nodiscard]] Result<> catch_up(const std::filesystem::path& path);

 private:
  explicit Reader(File file) : file_(std::move(file)) {}
  Result<> read_opening();
  Result<> read_index(Trust trust);

  File file_;
  Header header_;
  std::uint64_t pack_offset_ = 0;
  BlockHeader pack_block_;
  Index index_;
};

}  // namespace fracas::logfile
