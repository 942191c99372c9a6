#include "server/ops/serve/stop_signals.hpp"

#include <array>
#include <csignal>

#include "server/service/diagnostics_output.hpp"
#include "shared/platform/signals.hpp"

namespace fracas {

StopSignals::StopSignals(std::function<void(int)> heard) {
  survive_failed_writes();
  // Else a signal could go to a thread that waits for a disk, and wait with it.
  const std::array signals{hangup_signal, SIGINT, SIGTERM};
  set_signals_blocked(signals, true);
  loop_.on_signals(signals, [this, heard = std::move(heard)](int signal) {
    if (signal != hangup_signal) start_countdown();
    heard(signal);
  });
  thread_ = std::jthread{[this, signals] {
    set_signals_blocked(signals, false);
    loop_.run();
  }};
}

void StopSignals::start_countdown() {
  loop_.after(time_to_stop, [this, pardons = pardons_] {
    if (pardons != pardons_) return;
    exit_with_last_words(
        "something is blocked, most likely a disk, so the server stops without it; its matches "
        "resume as after a crash");
  });
}

}  // namespace fracas
