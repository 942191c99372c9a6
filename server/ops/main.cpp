// fracas-server: hosts rooms, checks settings and packs, and talks to a server that runs.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string_view>

#include <unistd.h>

#include "server/content/map_info.hpp"
#include "server/ops/commands/admin.hpp"
#include "server/ops/commands/check.hpp"
#include "server/ops/commands/command_line.hpp"
#include "server/ops/serve/serve.hpp"
#include "shared/base/files.hpp"
#include "shared/base/text.hpp"

namespace fracas {
namespace {

Environment whole_environment() {
  Environment environment;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view text = *entry;
    const std::size_t sign = text.find('=');
    environment.emplace(text.substr(0, sign), text.substr(sign + 1));
  }
  return environment;
}

int exit_status(const Result<>& result) {
  if (result) return EXIT_SUCCESS;
  std::fprintf(stderr, "fracas-server: %s\n", printable(result.error().message).c_str());
  return EXIT_FAILURE;
}

int run(const CommandLine& line) {
  const ConfigSources& sources = line.invocation.sources;
  switch (line.task) {
    case CommandLine::Task::check:
      return run_check(sources, line.as_json);
    case CommandLine::Task::map_info:
      return exit_status(read_map_info(line.map).map([&](const MapInfo& info) {
        fmt::print("{}", line.as_json ? as_json(info) : as_text(info));
      }));
    case CommandLine::Task::admin:
      return exit_status(find_server_data(sources).and_then([&](const std::filesystem::path& data) {
        return run_admin(line.request, data, line.as_json);
      }));
    case CommandLine::Task::serve:
      break;
  }
  return exit_status(serve(line.invocation));
}

}  // namespace
}  // namespace fracas

int main(int argc, char** argv) try {
  const auto line = fracas::read_command_line(argc, argv, fracas::whole_environment());
  const int status = line ? fracas::run(*line) : line.error();
  if (std::fflush(stdout) == 0) return status;
  return fracas::exit_status(
      fracas::fail("can't print the result: {}", fracas::last_system_error()));
} catch (const std::exception& error) {
  return fracas::exit_status(fracas::fail({error.what()}));
}
