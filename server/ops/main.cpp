// fracas-server: hosts rooms, checks settings and packs, and talks to a server that runs.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

#include "server/content/map_info.hpp"
#include "server/ops/commands/admin.hpp"
#include "server/ops/commands/check.hpp"
#include "server/ops/commands/command_line.hpp"
#include "server/ops/serve/serve.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/process.hpp"

namespace fracas {
namespace {

int exit_status(const Result<>& result) {
  if (result) return EXIT_SUCCESS;
  print_error(printable(result.error().message));
  return EXIT_FAILURE;
}

[[noreturn]] void exit_for_lack_of_memory() {
  blame_this_threads_room();
  exit_with_last_words(
      "there is too little memory, or no more threads are allowed; raise the limit (ulimit, "
      "MemoryMax, TasksMax or the container's), or run fewer rooms");
}

// Nothing catches these, since unwinding would wait for threads that were never told to stop.
[[noreturn]] void exit_for_uncaught_exception() try {
  if (const std::exception_ptr error = std::current_exception()) std::rethrow_exception(error);
  std::abort();
} catch (const std::bad_alloc&) {
  exit_for_lack_of_memory();
} catch (const std::exception& error) {
  const auto* refusal = dynamic_cast<const std::system_error*>(&error);
  if (refusal && refusal->code() == std::errc::resource_unavailable_try_again)
    exit_for_lack_of_memory();
  blame_this_threads_room();
  exit_with_last_words(printable(refusal ? explain(refusal->code()).message : error.what()));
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
      if (line.remote) return exit_status(run_admin(line.request, *line.remote, line.as_json));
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

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): to the handler below
  std::set_new_handler(fracas::exit_for_lack_of_memory);
  std::set_terminate(fracas::exit_for_uncaught_exception);
  const auto line = fracas::read_command_line(argc, argv, fracas::whole_environment());
  const int status = line ? fracas::run(*line) : line.error();
  if (std::fflush(stdout) == 0) return status;
  return fracas::exit_status(
      fracas::fail("can't print the result: {}", fracas::last_system_error()));
}
