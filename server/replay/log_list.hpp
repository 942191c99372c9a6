// The logs that a command is given, and those of them that it can't read whole.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/log/index.hpp"

namespace fracas::replay {

// A folder stands for all the logs in and below it, in order of name. No file comes twice.
[[nodiscard]] Result<std::vector<std::filesystem::path>> list_logs(
    std::span<const std::filesystem::path> given);

// Names each as it is met, so that one bad log among thousands stops nothing.
class DamagedLogs {
 public:
  void add_unreadable(const std::filesystem::path& log, const Error& error);
  // Only damage counts, but the other flaws are told too.
  void add_flaws(const std::filesystem::path& log, std::span<const logfile::Flaw> flaws);

  const std::vector<std::string>& paths() const { return paths_; }

 private:
  std::vector<std::string> paths_;
};

[[nodiscard]] bool has_damage(std::span<const logfile::Flaw> flaws);

}  // namespace fracas::replay
