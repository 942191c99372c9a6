// The commands of fracas-replay. Each prints its own results.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "server/bots/bots.hpp"
#include "shared/base/result.hpp"
#include "shared/base/time.hpp"

namespace fracas::replay {

// Whose positions an export holds.
enum class Positions { none, players, all };
inline constexpr std::array<std::string_view, 3> positions_words{"none", "players", "all"};

// Each command reads the ones that it has.
struct Arguments {
  std::filesystem::path log;
  std::filesystem::path other_log;
  std::vector<std::filesystem::path> logs;  // or folders of them
  std::filesystem::path scenario;
  std::filesystem::path output;
  std::string pack;
  std::string other_pack;
  std::vector<std::string> maps;
  std::string player;
  std::vector<std::string> types;
  Tick tick;
  Tick from;
  Tick to = never;
  std::uint32_t bots = 8;
  std::vector<BotLevel> bot_levels{BotLevel::normal};
  std::size_t matches = 100;
  std::uint64_t seed = 0;
  std::size_t jobs = 1;  // threads
  Positions positions = Positions::all;
  bool inputs = false;
  bool follow = false;
  bool json = false;
};

// A check that fails has said why, and is no error.
enum class Check { passed, failed };

[[nodiscard]] Result<Check> show_info(const Arguments& arguments);
[[nodiscard]] Result<Check> show_events(const Arguments& arguments);
[[nodiscard]] Result<Check> show_state(const Arguments& arguments);
[[nodiscard]] Result<Check> check_log(const Arguments& arguments);
[[nodiscard]] Result<Check> compare_logs(const Arguments& arguments);
[[nodiscard]] Result<Check> cut_log(const Arguments& arguments);
[[nodiscard]] Result<Check> write_report(const Arguments& arguments);
[[nodiscard]] Result<Check> run_scenario(const Arguments& arguments);
[[nodiscard]] Result<Check> make_scenario(const Arguments& arguments);
[[nodiscard]] Result<Check> simulate_matches(const Arguments& arguments);
[[nodiscard]] Result<Check> show_stats(const Arguments& arguments);
[[nodiscard]] Result<Check> export_logs(const Arguments& arguments);

// What `Arguments::types` may hold.
[[nodiscard]] std::vector<std::string> event_types();

}  // namespace fracas::replay
