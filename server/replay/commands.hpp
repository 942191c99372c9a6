// The commands of fracas-replay. Each prints its own results.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/base/time.hpp"

namespace fracas::replay {

// Each command reads the ones that it has.
struct Arguments {
  std::filesystem::path log;
  std::filesystem::path other_log;
  std::filesystem::path scenario;
  std::filesystem::path output;
  std::string pack;
  std::string player;
  std::vector<std::string> types;
  Tick tick;
  Tick from;
  Tick to = never;
  bool inputs = false;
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

// What `Arguments::types` may hold.
[[nodiscard]] std::vector<std::string> event_types();

}  // namespace fracas::replay
