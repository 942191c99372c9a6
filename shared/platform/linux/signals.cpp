#include "shared/platform/signals.hpp"

#include <array>
#include <csignal>
#include <cstdlib>

#include <unistd.h>

namespace fracas {
namespace {

constexpr std::array crash_signals{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};

// A signal handler can reach nothing but globals.
std::array<struct sigaction, NSIG> usual_actions;
void (*hooked_act)() = nullptr;

void restore_action(int signal) {
  sigaction(signal, &usual_actions[static_cast<std::size_t>(signal)], nullptr);
}

}  // namespace

const int hangup_signal = SIGHUP;

void set_signals_blocked(std::span<const int> signals, bool blocked) {
  sigset_t set{};
  for (const int signal : signals) sigaddset(&set, signal);
  pthread_sigmask(blocked ? SIG_BLOCK : SIG_UNBLOCK, &set, nullptr);
}

void survive_failed_writes() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void exit_within(std::chrono::seconds time) {
  std::signal(SIGALRM, [](int) { std::_Exit(EXIT_FAILURE); });
  alarm(static_cast<unsigned>(time.count()));
}

CrashHook::CrashHook(void (*last_act)()) {
  hooked_act = last_act;
  struct sigaction action{};
  action.sa_handler = [](int signal) {
    hooked_act();
    restore_action(signal);
    raise(signal);
  };
  for (const int signal : crash_signals)
    sigaction(signal, &action, &usual_actions[static_cast<std::size_t>(signal)]);
}

CrashHook::~CrashHook() {
  for (const int signal : crash_signals) restore_action(signal);
}

}  // namespace fracas
