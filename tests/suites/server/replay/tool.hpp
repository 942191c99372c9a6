// The real fracas-replay, as its tests call it.
#pragma once

#include <sstream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace fracas {

inline Finished replay_tool(std::vector<std::string> words) {
  words.insert(words.begin(), built_program("fracas-replay"));
  return run_program(std::move(words));
}

inline std::vector<nlohmann::json> json_lines(const std::string& text) {
  std::vector<nlohmann::json> values;
  std::istringstream lines{text};
  for (std::string line; std::getline(lines, line);) values.push_back(nlohmann::json::parse(line));
  return values;
}

inline std::vector<nlohmann::json> replay_json(std::vector<std::string> words) {
  words.emplace_back("--json");
  return json_lines(replay_tool(std::move(words)).output);
}

}  // namespace fracas
