// Appends blocks to a log, and keeps the index that closes it.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "shared/log/header.hpp"
#include "shared/log/index.hpp"
#include "shared/platform/file.hpp"
#include "shared/platform/file_draft.hpp"

namespace fracas::logfile {

class Writer {
 public:
  // The file is a `FileDraft` until `publish`. So no crash leaves a log that doesn't open, and no
  // failure costs a file that had the name before.
  [[nodiscard]] static Result<Writer> create(const std::filesystem::path& path,
                                             const Header& header, std::string_view pack);

  // `index` is the file's as it stands. The next block must open a segment, unless it is closed.
  [[nodiscard]] static Result<Writer> reopen(const std::filesystem::path& path, Index index);

  // After a failure the next block must open a segment.
  [[nodiscard]] Result<> write(const Block& block);
  [[nodiscard]] Result<> publish();
  // If its file has lost its name, it writes all of it again under that name, and says so.
  [[nodiscard]] Result<bool> restore_if_deleted();
  // Appends the index.
  [[nodiscard]] Result<> close(LogEnding ending);

  // The bytes that this writer has added.
  std::uint64_t written() const { return file_->size() - size_before_; }
  // For syncing, which a caller may leave to another thread.
  std::shared_ptr<const File> file() const { return file_; }

 private:
  Writer(std::filesystem::path path, File file, Index index);

  std::filesystem::path path_;
  std::optional<FileDraft> draft_;
  std::shared_ptr<File> file_;
  std::uint64_t size_before_;
  Index index_;
};

// Removes the files that writers left in a folder when they were killed before `publish`.
void remove_abandoned_drafts(const std::filesystem::path& folder);

}  // namespace fracas::logfile
