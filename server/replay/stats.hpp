// The figures of many logs.
#pragma once

#include <span>

#include "server/replay/log_list.hpp"
#include "server/stats/statistics.hpp"

namespace fracas::replay {

[[nodiscard]] Statistics count_logs(std::span<const std::filesystem::path> logs, std::size_t jobs,
                                    DamagedLogs& damaged);

}  // namespace fracas::replay
