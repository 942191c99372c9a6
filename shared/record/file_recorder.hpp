// Records one match into a given file on the caller's own thread, for tools and tests.
#pragma once

#include <filesystem>
#include <memory>

#include "shared/log/whole_log.hpp"
#include "shared/record/log_recorder.hpp"

namespace fracas {

// The file appears, or is replaced, only when `finish` succeeds.
class FileRecorder {
 public:
  // With an empty path, only the observer learns of the match.
  FileRecorder(const std::filesystem::path& path, const SharedPack& pack, const Opening& opening,
               LogRecorder::Observer observer = {})
      : log_(path.empty() ? nullptr
                          : std::make_unique<logfile::WholeLog>(
                                path, header_for({}, *pack, opening.world.match.map), pack->bytes)),
        recorder_(pack, log_ ? log_->sink() : nullptr, std::move(observer)) {
    recorder_.keyframe(logfile::Keyframe::Reason::start, opening.world, opening.outcomes);
  }

  // False once writing has failed; `finish` says why.
  bool good() const { return !log_ || log_->good(); }
  LogRecorder& recorder() { return recorder_; }

  [[nodiscard]] Result<> finish(const World& world) {
    recorder_.keyframe(logfile::Keyframe::Reason::stop, world);
    return log_ ? log_->finish() : Result<>{};
  }

 private:
  std::unique_ptr<logfile::WholeLog> log_;
  LogRecorder recorder_;
};

}  // namespace fracas
