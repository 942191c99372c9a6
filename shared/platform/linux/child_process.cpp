#include "shared/platform/child_process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <sstream>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fracas {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

}  // namespace

std::optional<std::filesystem::path> find_program(std::string_view name) {
  std::istringstream folders{whole_environment()["PATH"]};
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path program = std::filesystem::path{folder} / name;
    std::error_code ignored;
    if (is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0) return program;
  }
  return std::nullopt;
}

Result<ChildProcess> ChildProcess::start(const std::filesystem::path& program,
                                         std::vector<std::string> arguments,
                                         const Environment& environment, Input input) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return fail({last_system_error()});
  ChildProcess child;
  child.output_ = Descriptor{ends[0]};
  const Descriptor childs_end{ends[1]};
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  Descriptor childs_input;
  if (input == Input::piped) {
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return fail({last_system_error()});
    childs_input = Descriptor{ends[0]};
    child.input_ = Descriptor{ends[1]};
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
  }

  arguments.insert(arguments.begin(), program);
  std::vector<std::string> variables;
  for (const auto& [name, value] : environment)
    variables.push_back(fmt::format("{}={}", name, value));
  posix_spawn_file_actions_t files{};
  posix_spawn_file_actions_init(&files);
  if (childs_input) posix_spawn_file_actions_adddup2(&files, childs_input.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, childs_end.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, childs_end.number(), STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  const int error =
      posix_spawn(&child.id_, program.c_str(), &files, nullptr, null_terminated(arguments).data(),
                  null_terminated(variables).data());
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) return fail(explain({error, std::generic_category()}));
  return child;
}

std::optional<std::size_t> ChildProcess::write(std::string_view bytes,
                                               std::chrono::milliseconds patience) {
  pollfd room{.fd = input_.number(), .events = POLLOUT};
  poll(&room, 1, static_cast<int>(patience.count()));
  const ssize_t count = ::write(input_.number(), bytes.data(), bytes.size());
  if (count < 0 && errno != EAGAIN) return std::nullopt;
  return static_cast<std::size_t>(std::max<ssize_t>(count, 0));
}

std::optional<std::string> ChildProcess::read() {
  std::array<char, 4096> buffer{};
  const ssize_t count = ::read(output_.number(), buffer.data(), buffer.size());
  if (count != 0)
    return std::string(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  int status = 0;
  if (id_ != 0 && waitpid(std::exchange(id_, 0), &status, 0) > 0 && WIFEXITED(status)) {
    exit_status_ = WEXITSTATUS(status);
  }
  return std::nullopt;
}

void ChildProcess::ask_to_stop() const {
  if (id_ != 0) ::kill(id_, SIGTERM);
}

void ChildProcess::kill() const {
  if (id_ != 0) ::kill(id_, SIGKILL);
}

}  // namespace fracas
