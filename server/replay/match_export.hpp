// The tables of an export, and one log as their rows. docs/replays.md describes the columns.
#pragma once

#include <filesystem>

#include "server/database/database.hpp"
#include "server/replay/commands.hpp"
#include "shared/record/match_log.hpp"

namespace fracas::replay {

// Makes the file if it is missing, and refuses a database that is no export.
[[nodiscard]] Result<Database> open_export(const std::filesystem::path& file);

struct ExportedMatch {
  std::vector<logfile::Flaw> flaws;
  bool was_cut_off_with_a_verdict = false;
};

struct LogSource {
  std::filesystem::path path;
  Digest fingerprint{};
  std::uint64_t bytes = 0;
};

// It takes the place of any rows that had this `match`.
[[nodiscard]] Result<ExportedMatch> export_match(Database& database, std::int64_t match,
                                                 const MatchLog& log, const LogSource& source,
                                                 Positions positions);

}  // namespace fracas::replay
