#include "server/ops/store/database.hpp"

#include <utility>

#include <openssl/crypto.h>
#include <sqlite3.h>

namespace fracas {
namespace {

// How long a write waits for a backup that is reading.
constexpr int busy_milliseconds = 2000;

}  // namespace

std::int64_t SqlRow::number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string SqlRow::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column));
  if (!bytes) return {};
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

Digest SqlRow::digest(int column) const {
  Digest bytes{};
  OPENSSL_hexstr2buf_ex(bytes.data(), bytes.size(), nullptr, text(column).c_str(), '\0');
  return bytes;
}

Database::Database(sqlite3* handle, std::filesystem::path file)
    : handle_{handle, sqlite3_close}, file_{std::move(file)} {}

Result<Database> Database::open(const std::filesystem::path& file) {
  sqlite3* handle = nullptr;
  const int status = sqlite3_open(file.empty() ? ":memory:" : file.c_str(), &handle);
  Database database{handle, file};
  if (status != SQLITE_OK) return database.last_error();
  sqlite3_busy_timeout(handle, busy_milliseconds);
  return database;
}

Result<> Database::run_script(const char* sql) {
  if (sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) return last_error();
  return {};
}

Result<> Database::run(const char* sql, std::initializer_list<SqlValue> parameters,
                       const std::function<void(const SqlRow&)>& each_row) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(handle_.get(), sql, -1, &prepared, nullptr) != SQLITE_OK) {
    return last_error();
  }
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement{prepared, sqlite3_finalize};
  for (int place = 1; const SqlValue& value : parameters) {
    if (const auto* text = std::get_if<std::string>(&value)) {
      sqlite3_bind_text64(prepared, place++, text->data(), text->size(), nullptr, SQLITE_UTF8);
    } else {
      sqlite3_bind_int64(prepared, place++, std::get<std::int64_t>(value));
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

tl::unexpected<Error> Database::last_error() const {
  return fail("{}: {}", file_.string(), sqlite3_errmsg(handle_.get()));
}

}  // namespace fracas
