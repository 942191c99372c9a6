#include "tests/suites/e2e/window/story.hpp"

#include <algorithm>
#include <sstream>

#include <nlohmann/json.hpp>

#include "tests/support/server.hpp"

namespace fracas {
namespace {

std::vector<Fields> ask_about_log(const std::filesystem::path& folder, const std::string& command,
                                  const std::vector<std::string>& options) {
  const auto logs = logs_in(folder);
  if (logs.empty()) return {};
  std::vector<std::string> words{built_program("fracas-replay"), command, logs.back(), "--json"};
  words.insert(words.end(), options.begin(), options.end());
  std::istringstream output{run_program(words).output};
  std::vector<Fields> objects;
  for (nlohmann::json object; !(output >> std::ws).eof() && output >> object;) {
    Fields& fields = objects.emplace_back();
    for (const auto& [name, value] : object.items()) {
      fields[name] = value.is_string() ? value.get<std::string>() : value.dump();
    }
  }
  return objects;
}

}  // namespace

std::vector<Fields> events_like(const std::filesystem::path& folder, const Fields& wanted) {
  std::vector<Fields> events = ask_about_log(folder, "events", {"--inputs"});
  std::erase_if(events, [&](const Fields& event) { return !std::ranges::includes(event, wanted); });
  return events;
}

bool comes_to_pass(const std::filesystem::path& folder, const Fields& wanted) {
  return eventually([&] { return !events_like(folder, wanted).empty(); });
}

int ticks_logged(const std::filesystem::path& folder) {
  const std::vector<Fields> info = ask_about_log(folder, "info", {});
  return info.empty() ? 0 : std::stoi(info.front().at("ticks"));
}

double logged_x_of(const std::filesystem::path& folder, const std::string& name) {
  const auto state =
      ask_about_log(folder, "state", {"--tick", std::to_string(ticks_logged(folder))});
  for (const auto& entity : nlohmann::json::parse(state.at(0).at("entities"))) {
    if (entity.value("name", "") == name) return entity.at("x");
  }
  throw std::runtime_error(name + " is not in the log");
}

}  // namespace fracas
