#include "server/ops/store/store.hpp"

#include <array>
#include <chrono>
#include <utility>

#include <fcntl.h>

#include "shared/base/descriptor.hpp"
#include "shared/base/journal.hpp"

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
  return done.and_then(
      [&] { return database.run_script("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON"); });
}

}  // namespace

Result<std::unique_ptr<Store>> Store::open(const std::filesystem::path& file) {
  // It holds addresses and passwords. SQLite keeps a file's mode, and reports what fails here.
  if (!file.empty()) {
    const Descriptor made{::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)};
  }
  auto database = Database::open(file);
  if (!database) return fail(database.error());
  if (const auto migrated = migrate(*database, file); !migrated) return fail(migrated.error());
  return std::make_unique<Store>(std::move(*database));
}

Store::Store(Database database)
    : database_{std::move(database)},
      writer_{[this](const std::stop_token& stop) { write_until_stopped(stop); }} {}

Store::~Store() {
  writer_.request_stop();
  writer_.join();
  write_waiting();
}

void Store::flush() {
  const std::scoped_lock lock{database_mutex_};
  write_waiting();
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
  std::unique_lock queue_lock{queue_mutex_};
  while (queued_.wait(queue_lock, stop, [&] { return !queue_.empty(); }) &&
         !stop.stop_requested()) {
    queue_lock.unlock();
    std::unique_lock database_lock{database_mutex_};
    const bool written = write_waiting();
    database_lock.unlock();
    queue_lock.lock();
    if (!written) queued_.wait_for(queue_lock, stop, write_retry_interval, [] { return false; });
  }
}

// One transaction for all that waits, so that a thousand joins cost a few syncs.
bool Store::write_waiting() {
  std::unique_lock queue_lock{queue_mutex_};
  std::vector<Write> batch = std::exchange(queue_, {});
  queue_lock.unlock();
  if (batch.empty()) return true;

  const auto written = database_.transact([&]() -> Result<> {
    for (const Write& write : batch) {
      if (auto done = write(database_); !done) return done;
    }
    return {};
  });
  if (written) return true;

  ++errors_;
  journal_rarely(Severity::error, {}, "can't save to the store: {}", written.error().message);
  queue_lock.lock();
  std::ranges::move(queue_, std::back_inserter(batch));
  if (batch.size() > most_waiting_writes) batch.resize(most_waiting_writes);
  queue_ = std::move(batch);
  return false;
}

}  // namespace fracas
