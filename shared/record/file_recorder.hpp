// Records one match into a given file on the caller's own thread, for tools and tests.
#pragma once

#include <filesystem>

#include "shared/log/whole_log.hpp"
#include "shared/record/scribe.hpp"

namespace fracas {

// The file appears, or is replaced, only when `finish` succeeds.
class FileRecorder {
 public:
  FileRecorder(const std::filesystem::path& path, const SharedPack& pack, const Opening& opening)
      : log_(path, header_for({}, *pack, opening.world.match.map), pack->bytes),
        scribe_(pack, log_.sink()) {
    scribe_.keyframe(logfile::Keyframe::Reason::start, opening.world, opening.outcomes);
  }

  // False once writing has failed; `finish` says why.
  bool good() const { return log_.good(); }
  Scribe& scribe() { return scribe_; }

  [[nodiscard]] Result<> finish(const World& world) {
    scribe_.keyframe(logfile::Keyframe::Reason::stop, world);
    return log_.finish();
  }

 private:
  logfile::WholeLog log_;
  Scribe scribe_;
};

}  // namespace fracas
