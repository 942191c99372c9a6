#include "server/replay/log_list.hpp"

#include <algorithm>
#include <set>

#include "server/replay/terminal.hpp"
#include "shared/platform/files.hpp"

namespace fracas::replay {
namespace {

Result<std::vector<std::filesystem::path>> logs_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> logs;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator
           entry{folder, std::filesystem::directory_options::skip_permission_denied, error},
       end;
       !error && entry != end; entry.increment(error)) {
    if (entry->path().extension() == logfile::extension) logs.push_back(entry->path());
  }
  if (error) return cannot_read(folder, explain(error));
  std::ranges::sort(logs);
  return logs;
}

}  // namespace

Result<std::vector<std::filesystem::path>> list_logs(std::span<const std::filesystem::path> given) {
  std::vector<std::filesystem::path> logs;
  std::set<std::string> known;
  for (const std::filesystem::path& path : given) {
    std::error_code ignored;  // opening it tells the cause
    const auto found = is_directory(path, ignored) ? logs_in(path) : std::vector{path};
    if (!found) return fail(found.error());
    if (found->empty()) warn(fmt::format("{} holds no {} file", path.string(), logfile::extension));
    for (const std::filesystem::path& log : *found) {
      const std::filesystem::path real = weakly_canonical(log, ignored);
      if (known.insert((real.empty() ? log : real).string()).second) logs.push_back(log);
    }
  }
  return logs;
}

void DamagedLogs::add_unreadable(const std::filesystem::path& log, const Error& error) {
  warn(error.message);
  paths_.push_back(log.string());
}

void DamagedLogs::add_flaws(const std::filesystem::path& log,
                            std::span<const logfile::Flaw> flaws) {
  for (const logfile::Flaw& flaw : flaws) warn(fmt::format("{}: {}", log.string(), describe(flaw)));
  if (has_damage(flaws)) paths_.push_back(log.string());
}

bool has_damage(std::span<const logfile::Flaw> flaws) {
  return std::ranges::count(flaws, logfile::Flaw::Type::damaged, &logfile::Flaw::type) > 0;
}

}  // namespace fracas::replay
