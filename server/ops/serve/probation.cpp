#include "server/ops/serve/probation.hpp"

#include <array>
#include <csignal>
#include <string>

#include <fcntl.h>
#include <unistd.h>

#include "shared/base/journal.hpp"

namespace fracas {
namespace {

constexpr std::array crash_signals{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};

// A signal handler can reach nothing but globals.
std::array<struct sigaction, NSIG> usual_actions;
std::string crash_marker;

void mark_crash(int signal) {
  close(creat(crash_marker.c_str(), 0600));
  sigaction(signal, &usual_actions[static_cast<std::size_t>(signal)], nullptr);
  raise(signal);
}

// The records that are left are those of a server that died.
Result<> blame_last_death(Database& database, bool crashed) {
  return database
      .run(
          "UPDATE resumes SET strikes = strikes + 1, crashed = crashed OR ? "
          "WHERE restoring = (SELECT max(restoring) FROM resumes)",
          {crashed ? 1 : 0})
      .and_then([&] { return database.run("UPDATE resumes SET restoring = 0", {}); });
}

Result<bool> begin_resume(Database& database, const std::string& log, Tick reached) {
  bool admitted = true;
  return database
      .run(
          "INSERT INTO resumes VALUES (?1, ?2, 1, 0, 0) ON CONFLICT DO UPDATE "
          "SET restoring = 1, strikes = iif(tick = ?2, strikes, 0), tick = ?2 "
          "RETURNING NOT crashed AND strikes < ?3",
          {log, reached.number, most_fruitless_resumes},
          [&](const SqlRow& row) { admitted = row.number(0) != 0; })
      .map([&] { return admitted; });
}

// A match is worth resuming even if the disk is too full to keep its record.
void warn_if_unkept(const Error& error) {
  journal(Severity::warning, {}, "can't keep track of resumed matches: {}", error.message);
}

}  // namespace

Probation::Probation(Store& store, const std::filesystem::path& data) : store_{store} {
  crash_marker = data / "crashed";
  const bool crashed = unlink(crash_marker.c_str()) == 0;
  store_.now(blame_last_death, crashed).map_error(warn_if_unkept);

  struct sigaction action{};
  action.sa_handler = mark_crash;
  for (const int signal : crash_signals) {
    sigaction(signal, &action, &usual_actions[static_cast<std::size_t>(signal)]);
  }
}

Probation::~Probation() {
  for (const int signal : crash_signals) {
    sigaction(signal, &usual_actions[static_cast<std::size_t>(signal)], nullptr);
  }
  store_.later([](Database& database) { return database.run("DELETE FROM resumes", {}); });
}

bool Probation::admit(const std::filesystem::path& log, Tick reached) {
  const auto admitted = store_.now(begin_resume, log.filename().string(), reached);
  if (!admitted) warn_if_unkept(admitted.error());
  return admitted.value_or(true);
}

void Probation::restored() {
  store_
      .now([](Database& database) { return database.run("UPDATE resumes SET restoring = 0", {}); })
      .map_error(warn_if_unkept);
}

}  // namespace fracas
