// The replay viewer.
#pragma once

#include <filesystem>

#include "shared/base/result.hpp"
#include "shared/base/time.hpp"

namespace fracas::screens {

struct Client;

// Past the log's start, it opens paused.
[[nodiscard]] Result<> open_replay(Client& client, const std::filesystem::path& log, Tick tick);

}  // namespace fracas::screens
