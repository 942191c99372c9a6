#include "server/database/database.hpp"

#include <utility>

#include <sqlite3.h>

#include "shared/platform/files.hpp"

namespace fracas {
namespace {

// How long a write waits for a backup that is reading.
constexpr int busy_milliseconds = 2000;

}  // namespace

std::int64_t SqlRow::number(int column) const { return sqlite3_column_int64(statement_, column); }

double SqlRow::real(int column) const { return sqlite3_column_double(statement_, column); }

std::string SqlRow::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column));
  if (!bytes) return {};
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

std::optional<Digest> SqlRow::digest(int column) const { return digest_from_hex(text(column)); }

Database::Database(sqlite3* handle, std::filesystem::path file, std::string if_damaged)
    : handle_{handle, sqlite3_close}, file_{std::move(file)}, if_damaged_{std::move(if_damaged)} {}

Result<Database> Database::open(const std::filesystem::path& file, std::string if_damaged) {
  sqlite3* handle = nullptr;
  const int status = sqlite3_open(file.empty() ? ":memory:" : file.c_str(), &handle);
  Database database{handle, file, std::move(if_damaged)};
  if (status != SQLITE_OK) return database.last_error();
  sqlite3_busy_timeout(handle, busy_milliseconds);
  return database;
}

bool Database::has_moved() const {
  int moved = 0;
  sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

bool Database::has_lost_its_file() const {
  if (file_.empty()) return false;
  std::error_code error;
  const char* log = sqlite3_filename_wal(sqlite3_db_filename(handle_.get(), "main"));
  return has_moved() || (!std::filesystem::exists(log, error) && !error);
}

Result<> Database::check_integrity() {
  bool whole = true;
  auto checked =
      run("PRAGMA quick_check(1)", {}, [&](const SqlRow& row) { whole = row.text(0) == "ok"; });
  return whole ? checked : damage();
}

Result<> Database::run_script(const char* sql) {
  if (sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) return last_error();
  return {};
}

Result<> Database::run(const char* sql, std::initializer_list<SqlValue> parameters,
                       const std::function<void(const SqlRow&)>& each_row) {
  return prepare(sql).and_then(
      [&](const SqlStatement& statement) { return run(statement, parameters, each_row); });
}

Result<SqlStatement> Database::prepare(const char* sql) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(handle_.get(), sql, -1, &prepared, nullptr) != SQLITE_OK) {
    return last_error();
  }
  return SqlStatement{prepared, sqlite3_finalize};
}

Result<> Database::run(const SqlStatement& statement, std::span<const SqlValue> parameters,
                       const std::function<void(const SqlRow&)>& each_row) {
  // Resetting it ends its use of the parameters, and of the file.
  const SqlStatement running{statement.get(), sqlite3_reset};
  sqlite3_stmt* prepared = running.get();
  for (int place = 1; const SqlValue& value : parameters) {
    if (const auto* text = std::get_if<std::string>(&value)) {
      sqlite3_bind_text64(prepared, place++, text->data(), text->size(), nullptr, SQLITE_UTF8);
    } else if (const auto* real = std::get_if<double>(&value)) {
      sqlite3_bind_double(prepared, place++, *real);
    } else if (const auto* number = std::get_if<std::int64_t>(&value)) {
      sqlite3_bind_int64(prepared, place++, *number);
    } else {
      sqlite3_bind_null(prepared, place++);
    }
  }
  int status = sqlite3_step(prepared);
  for (; status == SQLITE_ROW; status = sqlite3_step(prepared)) {
    if (each_row) each_row(SqlRow{prepared});
  }
  if (status != SQLITE_DONE) return last_error();
  return {};
}

Result<> Database::transact(const std::function<Result<>()>& work) {
  auto done = run_script("BEGIN").and_then(work).and_then([&] { return run_script("COMMIT"); });
  if (!done) sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  return done;
}

tl::unexpected<Error> Database::damage() const {
  return fail("{} is damaged, or {}", file_.string(), if_damaged_);
}

tl::unexpected<Error> Database::last_error() const {
  const auto because = [&](std::errc cause) {
    return cannot_write(file_, explain(std::make_error_code(cause)));
  };
  switch (sqlite3_errcode(handle_.get())) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return damage();
    case SQLITE_FULL:
      return because(std::errc::no_space_on_device);
    case SQLITE_NOMEM:
      return because(std::errc::not_enough_memory);
    case SQLITE_BUSY:
      return fail("another program keeps {} locked; close that program", file_.string());
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
    case SQLITE_READONLY:
      // SQLite keeps the system's cause only now and then, so a write of our own looks for it.
      if (const auto writable = check_writable(file_.parent_path(), 64 << 10); !writable)
        return fail(writable.error());
      if (const int cause = sqlite3_system_errno(handle_.get()); cause != 0)
        return because(std::errc{cause});
      if (sqlite3_db_readonly(handle_.get(), "main") == 1)
        return because(std::errc::permission_denied);
      [[fallthrough]];
    default:
      return fail("{}: {}", file_.string(), sqlite3_errmsg(handle_.get()));
  }
}

}  // namespace fracas
