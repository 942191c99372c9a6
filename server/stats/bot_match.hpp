// A whole match of bots, played with no network and no clock.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "server/bots/bots.hpp"
#include "server/stats/statistics.hpp"
#include "shared/base/result.hpp"

namespace fracas::replay {

// The same always gives the same match.
struct BotMatch {
  SharedPack pack;
  MapId map{};
  std::uint32_t bots = 0;
  // Dealt out in turn: to the teams where the pack has fixed ones, else to the bots.
  std::vector<BotLevel> levels{BotLevel::normal};
  std::uint64_t seed = 0;
};

// It writes the match to `log`, unless that is empty.
[[nodiscard]] Result<Statistics> play(const BotMatch& match, const std::filesystem::path& log);

}  // namespace fracas::replay
