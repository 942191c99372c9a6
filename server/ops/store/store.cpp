#include "server/ops/store/store.hpp"

#include <array>
#include <chrono>
#include <utility>

#include "shared/base/diagnostics.hpp"
#include "shared/platform/file.hpp"
#include "shared/platform/files.hpp"

namespace fracas {
namespace {

constexpr std::chrono::seconds write_retry_interval{1};

// The schema's version is the number of these that have run. Add to them, and change none.
constexpr std::array migrations{R"(
  CREATE TABLE bans (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL, identity TEXT NOT NULL, addresses TEXT NOT NULL, reason TEXT NOT NULL,
    since INTEGER NOT NULL, until INTEGER);
  CREATE TABLE rooms (name TEXT PRIMARY KEY, content TEXT NOT NULL, folder TEXT);
  CREATE TABLE room_settings (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, key TEXT NOT NULL, word TEXT NOT NULL);
  CREATE TABLE owners (
    room TEXT NOT NULL, player INTEGER NOT NULL, identity TEXT NOT NULL,
    PRIMARY KEY (room, player), UNIQUE (room, identity));
  CREATE TABLE resumes (
    log TEXT PRIMARY KEY, tick INTEGER NOT NULL, restoring INTEGER NOT NULL,
    strikes INTEGER NOT NULL, crashed INTEGER NOT NULL);
  CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    ended INTEGER NOT NULL, room TEXT NOT NULL, pack TEXT NOT NULL, map TEXT NOT NULL,
    ticks INTEGER NOT NULL, verdict TEXT NOT NULL, winner TEXT NOT NULL, log TEXT NOT NULL);
  CREATE TABLE scores (
    match INTEGER NOT NULL REFERENCES matches, name TEXT NOT NULL, score INTEGER NOT NULL,
    defeats INTEGER NOT NULL, falls INTEGER NOT NULL, bot INTEGER NOT NULL);
  CREATE INDEX scores_by_match ON scores (match);
)",
                                R"(
  CREATE TABLE mutes (room TEXT NOT NULL, identity TEXT NOT NULL, PRIMARY KEY (room, identity));
  ALTER TABLE rooms ADD COLUMN last_password TEXT NOT NULL DEFAULT '';
  DROP TABLE resumes;
  CREATE TABLE resumes (
    log TEXT PRIMARY KEY, room TEXT NOT NULL, tick INTEGER NOT NULL,
    strikes INTEGER NOT NULL, accused INTEGER NOT NULL);
)",
                                R"(
  ALTER TABLE bans ADD COLUMN room TEXT NOT NULL DEFAULT '';
  CREATE TABLE new_owners (
    room TEXT NOT NULL, player INTEGER NOT NULL, identity TEXT NOT NULL, window INTEGER NOT NULL,
    has_left INTEGER NOT NULL, PRIMARY KEY (room, player));
  INSERT INTO new_owners SELECT room, player, identity, 0, 0 FROM owners;
  DROP TABLE owners;
  ALTER TABLE new_owners RENAME TO owners;
  ALTER TABLE matches ADD COLUMN ending TEXT NOT NULL DEFAULT 'decided';
  UPDATE matches SET ending = 'abandoned', verdict = 'undecided', winner = ''
    WHERE id NOT IN (SELECT match FROM scores);
  CREATE INDEX matches_by_log ON matches (log);
  ALTER TABLE scores ADD COLUMN identity TEXT NOT NULL DEFAULT '';
  ALTER TABLE scores ADD COLUMN team INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE scores ADD COLUMN left_early INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE visits (
    room TEXT NOT NULL, identity TEXT NOT NULL, name TEXT NOT NULL, address TEXT NOT NULL,
    seen INTEGER NOT NULL, PRIMARY KEY (room, identity, name));
  CREATE TABLE roles (identity TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL);
  CREATE TABLE leaderboard (
    identity TEXT PRIMARY KEY, name TEXT NOT NULL, mean REAL NOT NULL, deviation REAL NOT NULL,
    matches INTEGER NOT NULL, wins INTEGER NOT NULL, last_match INTEGER NOT NULL);
  CREATE TABLE evenings (
    room TEXT PRIMARY KEY, position INTEGER NOT NULL, map TEXT NOT NULL, matches INTEGER NOT NULL,
    results_of TEXT NOT NULL, paused INTEGER NOT NULL, starts_now INTEGER NOT NULL);
  CREATE TABLE tallies (
    room TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE, identity TEXT NOT NULL,
    name TEXT NOT NULL, points INTEGER NOT NULL, wins INTEGER NOT NULL,
    last_match INTEGER NOT NULL, gained INTEGER NOT NULL);
  CREATE INDEX tallies_by_room ON tallies (room);
  CREATE TABLE fixed_teams (
    room TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE, identity TEXT NOT NULL,
    team INTEGER NOT NULL, PRIMARY KEY (room, identity));
  CREATE TABLE link (instance INTEGER PRIMARY KEY, secret TEXT NOT NULL);
  CREATE TABLE room_changes (
    room TEXT NOT NULL, folder TEXT NOT NULL, key TEXT NOT NULL, word TEXT NOT NULL);
)",
                                R"(
  CREATE TABLE runs (
    course TEXT NOT NULL, pack TEXT NOT NULL, map TEXT NOT NULL, identity TEXT NOT NULL,
    name TEXT NOT NULL, ticks INTEGER NOT NULL, set_at INTEGER NOT NULL, log TEXT NOT NULL,
    tick INTEGER NOT NULL, PRIMARY KEY (course, identity, log));
  CREATE VIEW records AS
    SELECT course, pack, map, identity, name, min(ticks) AS ticks, set_at, log, tick
    FROM runs GROUP BY course, identity;
)"};

Result<> migrate(Database& database, const std::filesystem::path& file) {
  std::size_t version = 0;
  auto done = database.run("PRAGMA user_version", {}, [&](const SqlRow& row) {
    version = static_cast<std::size_t>(row.number(0));
  });
  if (version > migrations.size()) {
    return fail("{} has schema version {}, and this release knows only up to {}: upgrade Fracas",
                file.string(), version, migrations.size());
  }
  for (; done && version < migrations.size(); ++version) {
    const auto script =
        fmt::format("{} PRAGMA user_version = {}", migrations[version], version + 1);
    done = database.transact([&] { return database.run_script(script.c_str()); });
  }
  return done.and_then([&] {
    return database.run_script(
        "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; "
        // A first read makes the write-ahead log.
        "SELECT count(*) FROM rooms");
  });
}

Result<Database> open_database(const std::filesystem::path& file) {
  // It holds addresses and passwords. SQLite keeps a file's mode, and reports what fails here.
  if (!file.empty()) std::ignore = File::create(file, Readers::owner);
  auto database = Database::open(file,
                                 "is no Fracas store; restore it from a backup, or move it aside "
                                 "to start without its bans and results");
  if (!database) return database;
  const auto ready = database->check_integrity().and_then([&] { return migrate(*database, file); });
  if (!ready) return fail(ready.error());
  return database;
}

}  // namespace

Result<std::unique_ptr<Store>> Store::open(const std::filesystem::path& file) {
  return open_database(file).map(
      [](Database database) { return std::make_unique<Store>(std::move(database)); });
}

Store::Store(Database database)
    : database_{std::move(database)},
      writer_{[this](const std::stop_token& stop) { write_until_stopped(stop); }} {}

Store::~Store() {
  writer_.request_stop();
  writer_.join();
  if (const auto written = write_waiting(); !written) {
    diagnostic(Severity::error, {}, "{} changes to the store are lost: {}", queue_.size(),
               written.error().message);
  }
}

Result<> Store::flush() {
  const std::scoped_lock lock{database_mutex_};
  return write_waiting();
}

void Store::enqueue(Write write) {
  const std::scoped_lock lock{queue_mutex_};
  if (queue_.size() >= most_waiting_writes) {
    ++errors_;
    return;
  }
  queue_.push_back(std::move(write));
  queued_.notify_one();
}

void Store::write_until_stopped(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const bool written = flush().has_value();
    // It also wakes with nothing to write, to see that the file is still there.
    std::unique_lock lock{queue_mutex_};
    queued_.wait_for(lock, stop, write_retry_interval, [&] { return written && !queue_.empty(); });
  }
}

// The open database still holds all that its deleted file did.
Result<> Store::restore_if_deleted() {
  const std::filesystem::path file = database_.file();
  if (!database_.has_lost_its_file()) return {};
  std::error_code error;
  if (exists(file, error) && database_.has_moved()) {
    return fail("{} was replaced while the server ran; restart the server to use the new one",
                file.string());
  }
  auto draft = FileDraft::begin(file, Readers::owner);
  if (!draft) return cannot_write(file, draft.error());
  std::ignore = draft->take_file();  // SQLite needs its lock
  if (auto copied = database_.run("VACUUM INTO ?", {draft->path().string()}); !copied)
    return copied;
  for (const char* suffix : {"-wal", "-shm"}) remove(std::filesystem::path{file} += suffix, error);
  if (const auto published = draft->publish(); !published)
    return cannot_write(file, published.error());
  return open_database(file).map([&](Database restored) {
    database_ = std::move(restored);
    diagnostic(Severity::warning, {}, "{} was deleted while the server ran, and is back in full",
               file.string());
  });
}

// One transaction for all that waits, so that a thousand joins cost a few syncs.
Result<> Store::write_waiting() {
  std::unique_lock queue_lock{queue_mutex_};
  std::vector<Write> batch = std::exchange(queue_, {});
  queue_lock.unlock();

  const auto write_all = [&]() -> Result<> {
    for (const Write& write : batch) {
      if (auto done = write(database_); !done) return done;
    }
    return {};
  };
  auto written = restore_if_deleted();
  if (written && !batch.empty()) written = database_.transact(write_all);
  failing_ = !written;
  if (written) return {};

  ++errors_;
  diagnostic_rarely(Severity::error, {}, "can't save to the store: {}", written.error().message);
  queue_lock.lock();
  std::ranges::move(queue_, std::back_inserter(batch));
  if (batch.size() > most_waiting_writes) batch.resize(most_waiting_writes);
  queue_ = std::move(batch);
  return written;
}

}  // namespace fracas
