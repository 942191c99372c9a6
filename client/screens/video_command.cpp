#include "client/screens/video_command.hpp"

#include <csignal>
#include <utility>

#include "shared/base/diagnostics.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/signals.hpp"

namespace fracas::screens {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void note_interruptions() {
  for (const int number : {SIGINT, SIGTERM, hangup_signal}) {
    // As nohup asks, a signal that is ignored stays so.
    if (std::signal(number, [](int) { interrupted = 1; }) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

}  // namespace

Result<> run_video_command(const video::VideoRequest& request) {
  note_interruptions();
  const bool on_terminal = reader_of_standard_error() == ErrorReader::terminal;
  int shown = -1;
  const auto ticks = video::render_video(request, [&](double share) {
    const auto percent = static_cast<int>(100 * share);
    if (std::exchange(shown, percent) != percent) {
      diagnostic(Severity::debug, {}, "{}{}%", video_progress_words, percent);
      if (on_terminal) write_to_standard_error(fmt::format("{:3}%\r", percent));
    }
    return interrupted == 0;
  });
  if (!ticks && interrupted != 0) return fail("stopped; {} is not written", request.file.string());
  return ticks.map([&](TickRange written) {
    fmt::print("Wrote {}, of ticks {} to {}.\n", printable(request.file.string()),
               written.first.number, written.last.number);
  });
}

}  // namespace fracas::screens
