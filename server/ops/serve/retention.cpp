#include "server/ops/serve/retention.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#include "shared/base/diagnostics.hpp"
#include "shared/log/block.hpp"
#include "shared/platform/file.hpp"

namespace fracas {
namespace {

struct KeptLog {
  std::filesystem::path path;
  std::filesystem::file_time_type written;
  std::uintmax_t bytes = 0;
};

std::vector<KeptLog> logs_newest_first(const std::filesystem::path& folder) {
  std::vector<KeptLog> logs;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator{folder, error}) {
    if (entry.path().extension() != logfile::extension) continue;
    const KeptLog log{entry.path(), entry.last_write_time(error), entry.file_size(error)};
    if (!error) logs.push_back(log);
  }
  std::ranges::sort(logs, std::ranges::greater{}, &KeptLog::written);
  return logs;
}

void delete_unless_written(const std::filesystem::path& log) {
  const auto file = File::open(log, File::Use::read);
  if (!file || file->has_writer()) return;
  std::error_code error;
  if (remove(log, error)) {
    diagnostic(Severity::info, {}, "deleted {}, which was past the limit on logs", log.string());
  } else {
    diagnostic_rarely(Severity::warning, {}, "can't delete {}: {}", log.string(), error.message());
  }
}

}  // namespace

void delete_old_logs(const std::filesystem::path& folder, const Retention& retention,
                     const std::set<std::filesystem::path>& spared) {
  const auto now = std::filesystem::file_time_type::clock::now();
  const auto most_bytes = static_cast<std::uintmax_t>(retention.megabytes) * bytes_per_megabyte;
  std::uintmax_t bytes = 0;
  for (const KeptLog& log : logs_newest_first(folder)) {
    bytes += log.bytes;
    const bool too_old =
        retention.days > 0 && log.written < now - std::chrono::days{retention.days};
    const bool too_much = most_bytes > 0 && bytes > most_bytes;
    if ((too_old || too_much) && !spared.contains(log.path)) delete_unless_written(log.path);
  }
}

}  // namespace fracas
