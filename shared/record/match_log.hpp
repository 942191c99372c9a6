// An open log with its pack loaded.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

#include "shared/log/cursor.hpp"
#include "shared/pack/pack.hpp"

namespace fracas {

// Its cursors must not outlive it, though it may be moved.
class MatchLog {
 public:
  [[nodiscard]] static Result<MatchLog> open(const std::filesystem::path& path,
                                             logfile::Trust trust = logfile::Trust::index);

  const logfile::Header& header() const { return reader_->header(); }
  const logfile::Index& index() const { return reader_->index(); }
  const SharedPack& pack() const { return pack_; }

  // For a log that is still being written. Cursors from before `catch_up` are fit for nothing.
  bool has_writer() const { return reader_->file().has_writer(); }
  [[nodiscard]] Result<> catch_up(const std::filesystem::path& path) {
    return reader_->catch_up(path);
  }

  // From that chapter to the log's end.
  logfile::Cursor cursor(std::size_t chapter = 0) const;
  // Through that chapter alone.
  logfile::Cursor cursor_within(std::size_t chapter) const;

  // Those of the index, and those that the cursor has met, in the order of the file.
  std::vector<logfile::Flaw> flaws(const logfile::Cursor& cursor) const;

  // Fails, with the ticks that the log has, unless `tick` is among them.
  [[nodiscard]] Result<> check_covers(Tick tick) const;

 private:
  std::unique_ptr<logfile::Reader> reader_;
  SharedPack pack_;
};

}  // namespace fracas
