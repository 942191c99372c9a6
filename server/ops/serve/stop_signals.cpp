#include "server/ops/serve/stop_signals.hpp"

#include <atomic>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <unistd.h>

#include "server/ops/monitor/journal_output.hpp"
#include "shared/base/time.hpp"

namespace fracas {

struct StopSignals::State {
  Descriptor out;
  Descriptor in;
  std::atomic<Instant> deadline = Instant::max();

  [[noreturn]] void pass_on(const sigset_t& signals) {
    for (const timespec interval{1, 0};;) {
      const bool is_stopping = deadline.load() != Instant::max();
      const auto signal =
          static_cast<char>(sigtimedwait(&signals, nullptr, is_stopping ? &interval : nullptr));
      const Instant now = std::chrono::steady_clock::now();
      if (signal == SIGINT || signal == SIGTERM)
        deadline = std::min(deadline.load(), now + time_to_stop);
      if (signal > 0) std::ignore = write(in.number(), &signal, 1);
      if (now >= deadline.load()) {
        exit_with_last_words(
            "something is blocked, most likely a disk, so the server stops without it; its matches "
            "resume as after a crash");
      }
    }
  }
};

StopSignals::StopSignals() : state_(std::make_shared<State>()) {
  // A closed pipe and a file at its size limit are errors for the write, and no reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::array ends{-1, -1};
  std::ignore = pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK);
  state_->out = Descriptor{ends[0]};
  state_->in = Descriptor{ends[1]};
  sigset_t signals{};
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread{[state = state_, signals] { state->pass_on(signals); }}.detach();
}

int StopSignals::descriptor() const { return state_->out.number(); }

std::optional<int> StopSignals::take() const {
  char signal = 0;
  return read(descriptor(), &signal, 1) == 1 ? std::optional<int>{signal} : std::nullopt;
}

void StopSignals::carry_on() const { state_->deadline = Instant::max(); }

}  // namespace fracas
