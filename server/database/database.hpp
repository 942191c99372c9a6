// SQLite, behind the few calls that the server's store and the export of logs make.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <variant>

#include "shared/base/digest.hpp"
#include "shared/base/result.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace fracas {

// Values only ever travel as parameters, never inside the SQL.
using SqlValue = std::variant<std::nullptr_t, std::int64_t, double, std::string>;

class SqlRow {
 public:
  explicit SqlRow(sqlite3_stmt* statement) : statement_{statement} {}

  std::int64_t number(int column) const;
  double real(int column) const;
  std::string text(int column) const;
  std::optional<Digest> digest(int column) const;  // from hexadecimal text

 private:
  sqlite3_stmt* statement_;
};

// Compiled once, to be run many times. It must not outlive its database.
using SqlStatement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

// For one thread at a time.
class Database {
 public:
  // An empty path gives a database that is gone when it closes. `if_damaged` ends the error that
  // begins "FILE is damaged, or ".
  [[nodiscard]] static Result<Database> open(const std::filesystem::path& file,
                                             std::string if_damaged);

  const std::filesystem::path& file() const { return file_; }
  // Its file is no longer the one at its path.
  bool has_moved() const;
  // The same, or its write-ahead log is gone. Either way, what it writes would not be found again.
  bool has_lost_its_file() const;
  [[nodiscard]] Result<> check_integrity();

  [[nodiscard]] Result<> run_script(const char* sql);
  [[nodiscard]] Result<> run(const char* sql, std::initializer_list<SqlValue> parameters,
                             const std::function<void(const SqlRow&)>& each_row = {});
  [[nodiscard]] Result<SqlStatement> prepare(const char* sql);
  [[nodiscard]] Result<> run(const SqlStatement& statement, std::span<const SqlValue> parameters,
                             const std::function<void(const SqlRow&)>& each_row = {});
  // All of `work` or none of it.
  [[nodiscard]] Result<> transact(const std::function<Result<>()>& work);

 private:
  Database(sqlite3* handle, std::filesystem::path file, std::string if_damaged);
  tl::unexpected<Error> damage() const;
  tl::unexpected<Error> last_error() const;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::filesystem::path file_;
  std::string if_damaged_;
};

}  // namespace fracas
