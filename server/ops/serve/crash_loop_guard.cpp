#include "server/ops/serve/crash_loop_guard.hpp"

#include <optional>
#include <string_view>
#include <utility>

#include "shared/base/diagnostics.hpp"
#include "shared/platform/files.hpp"

namespace fracas {
namespace {

constexpr std::size_t longest_note = 1 << 20;

// A signal handler can reach nothing but globals.
std::filesystem::path crash_note;

std::optional<std::string> take_note(const std::filesystem::path& file) {
  auto rooms = read_file(file, longest_note);
  std::error_code ignored;
  remove(file, ignored);
  return rooms ? std::optional{std::move(*rooms)} : std::nullopt;
}

void note_crash() {
  const RoomWatch* watch = RoomWatch::on_this_thread();
  leave_note(crash_note, watch ? std::string_view{watch->room()} : "");
}

Result<> accuse(Database& database, const std::string& rooms, std::int64_t strikes) {
  return database.run(
      "UPDATE resumes SET strikes = strikes + ?, accused = 1 "
      "WHERE instr(?, char(10) || room || char(10))",
      {strikes, fmt::format("\n{}\n", rooms)});
}

// The records that are left are those of a server that died.
Result<> blame_last_death(Database& database, const std::optional<std::string>& crashed,
                          const std::string& stalled) {
  return database.run("UPDATE resumes SET accused = 0", {}).and_then([&] {
    if (crashed && !crashed->empty()) return accuse(database, *crashed, strikes_for_a_crash);
    if (crashed) return database.run("UPDATE resumes SET strikes = strikes + 1", {});
    return accuse(database, stalled, 1);
  });
}

Result<bool> begin_resume(Database& database, const std::string& room, const std::string& log,
                          Tick reached) {
  bool admitted = true;
  return database
      .run(
          "INSERT INTO resumes VALUES (?1, ?2, ?3, 0, 0) ON CONFLICT DO UPDATE "
          "SET strikes = iif(accused OR tick = ?3, strikes, 0), tick = ?3 "
          "RETURNING strikes < ?4",
          {log, room, reached.number, strikes_to_give_up},
          [&](const SqlRow& row) { admitted = row.number(0) != 0; })
      .map([&] { return admitted; });
}

// A match is worth resuming even if the disk is too full to keep its record.
void warn_if_unkept(const Error& error) {
  diagnostic(Severity::warning, {}, "can't keep track of resumed matches: {}", error.message);
}

}  // namespace

void blame_this_threads_room() {
  if (RoomWatch::on_this_thread()) note_crash();
}

CrashLoopGuard::CrashLoopGuard(Store& store, const std::filesystem::path& data)
    : store_{store}, stall_note_{data / stall_note_name} {
  crash_note = data / crash_note_name;
  store_.now(blame_last_death, take_note(crash_note), take_note(stall_note_).value_or(""))
      .map_error(warn_if_unkept);

  hook_.emplace(note_crash);
}

CrashLoopGuard::~CrashLoopGuard() {
  store_.later([](Database& database) { return database.run("DELETE FROM resumes", {}); });
}

std::shared_ptr<RoomWatch> CrashLoopGuard::admit(const std::string& room,
                                                 const std::filesystem::path& log, Tick reached) {
  const auto admitted = store_.now(begin_resume, room, log.filename().string(), reached);
  if (!admitted) warn_if_unkept(admitted.error());
  if (!admitted.value_or(true)) return nullptr;

  if (!lookout_.joinable()) {
    lookout_ = std::jthread{[this](const std::stop_token& stop) { note_stalls(stop); }};
  }
  const std::scoped_lock lock{watched_mutex_};
  return watched_.emplace_back(Watched{std::make_shared<RoomWatch>(room)}).watch;
}

// A kill can't be handled, so the note must be there before it.
void CrashLoopGuard::note_stalls(const std::stop_token& stop) {
  std::string noted;
  while (!stop.stop_requested()) {
    std::this_thread::sleep_for(stall_look_interval);
    if (std::string stalled = look_for_stalls(); stalled != noted) {
      noted = std::move(stalled);
      leave_note(stall_note_, noted);
    }
  }
  take_note(stall_note_);
}

std::string CrashLoopGuard::look_for_stalls() {
  const std::scoped_lock lock{watched_mutex_};
  std::string stalled;
  for (auto& [watch, seen_changes] : watched_) {
    const std::uint64_t before = std::exchange(seen_changes, watch->changes());
    if (before == seen_changes && before % 2 == 1) stalled += watch->room() + '\n';
  }
  return stalled;
}

}  // namespace fracas
