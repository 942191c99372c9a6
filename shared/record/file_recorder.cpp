#include "shared/record/file_recorder.hpp"

namespace fracas {

FileRecorder::FileRecorder(const std::filesystem::path& path, const SharedPack& pack,
                           const Opening& opening)
    : writer_(logfile::Writer::create(path, header_for({}, *pack, opening.world.match.map),
                                      pack->bytes)),
      scribe_(pack, [this](const logfile::Block& block) { write(block); }) {
  scribe_.keyframe(logfile::Keyframe::Reason::start, opening.world, opening.outcomes);
}

Result<> FileRecorder::finish(const World& world) {
  scribe_.keyframe(logfile::Keyframe::Reason::stop, world);
  if (!writer_) return fail(writer_.error());
  return writer_->close(logfile::Ending::finished).and_then([&] { return writer_->publish(); });
}

void FileRecorder::write(const logfile::Block& block) {
  if (!writer_) return;
  if (const auto written = writer_->write(block); !written) writer_ = fail(written.error());
}

}  // namespace fracas
