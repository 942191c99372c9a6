// A log that is written in one go on the caller's own thread, as tools and tests do.
#pragma once

#include "shared/log/encoder.hpp"
#include "shared/log/writer.hpp"

namespace fracas::logfile {

// The file appears, or is replaced, only when `finish` succeeds.
class WholeLog {
 public:
  WholeLog(const std::filesystem::path& path, const Header& header, std::string_view pack)
      : writer_(Writer::create(path, header, pack)) {}
  WholeLog(const WholeLog&) = delete;
  WholeLog& operator=(const WholeLog&) = delete;

  // False once writing has failed; `finish` says why.
  bool good() const { return writer_.has_value(); }

  Encoder::Sink sink() {
    return [this](const Block& block) {
      if (!writer_) return;
      if (const auto written = writer_->write(block); !written) writer_ = fail(written.error());
    };
  }

  [[nodiscard]] Result<> finish() {
    if (!writer_) return fail(writer_.error());
    return writer_->close(LogEnding::finished)
        .and_then([&] { return writer_->file()->sync(); })
        .and_then([&] { return writer_->publish(); });
  }

 private:
  Result<Writer> writer_;
};

}  // namespace fracas::logfile
