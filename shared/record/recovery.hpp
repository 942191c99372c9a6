// Carrying on from a log: after a crash or an upgrade, or from any tick that a person chooses.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/log/index.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

// Whose log it is. Both go into the file, which people share.
struct LogOrigin {
  std::string room;
  // Stands for the room's pack and map settings, such as a hash of them. Empty for a match that is
  // never to be resumed.
  std::string settings;

  bool operator==(const LogOrigin&) const = default;
};

struct UnfinishedLog {
  std::filesystem::path path;
  LogOrigin origin;
  logfile::Index index;  // `index.last_tick()` is how far it got
};

struct UnfinishedLogs {
  std::vector<UnfinishedLog> logs;  // newest first
  std::vector<Error> unreadable;    // files that are left as they are
};

// The logs in a folder that were cut short or suspended, and that no running server is writing.
// It simulates nothing.
[[nodiscard]] UnfinishedLogs find_unfinished_logs(const std::filesystem::path& folder);

struct Restored {
  SharedPack pack;
  World world;
  // How far `world` is short of the tick that was wanted, and why.
  Ticks lost{};
  std::string cause;
};

// The state at `tick`, or at the log's end. Where that can't be re-simulated, as under other
// rules, it gives the latest state before it that can be had.
[[nodiscard]] Result<Restored> restore_match(const std::filesystem::path& log,
                                             std::optional<Tick> tick = {});

// Closes a log that won't be resumed. It only appends, and simulates nothing.
[[nodiscard]] Result<> close_log(const UnfinishedLog& log);

}  // namespace fracas
