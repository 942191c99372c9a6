// Records one match into a given file on the caller's own thread, for tools and tests.
#pragma once

#include <filesystem>

#include "shared/log/writer.hpp"
#include "shared/record/scribe.hpp"

namespace fracas {

// The file appears, or is replaced, only when `finish` succeeds.
class FileRecorder {
 public:
  FileRecorder(const std::filesystem::path& path, const SharedPack& pack, const Opening& opening);
  FileRecorder(const FileRecorder&) = delete;
  FileRecorder& operator=(const FileRecorder&) = delete;

  // False once writing has failed; `finish` says why.
  bool good() const { return writer_.has_value(); }
  Scribe& scribe() { return scribe_; }

  [[nodiscard]] Result<> finish(const World& world);

 private:
  void write(const logfile::Block& block);

  Result<logfile::Writer> writer_;
  Scribe scribe_;
};

}  // namespace fracas
