#include "tests/support/process.hpp"

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shared/platform/descriptor.hpp"

namespace fracas {

bool eventually(const std::function<bool()>& condition, std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
  return true;
}

Process::Process(std::vector<std::string> command, std::vector<std::string> environment) {
  std::vector<std::string> words{"env", "-i", "PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8",
                                 "HOME=" + home_.path().string()};
  for (const char* name : {"ASAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"}) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread of a test changes the environment
    if (const char* options = std::getenv(name)) words.push_back(std::string{name} + "=" + options);
  }
  words.insert(words.end(), environment.begin(), environment.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const auto output_file = home_.write("output", "");
  const auto errors_file = home_.write("errors", "");

  id_ = fork();
  if (id_ < 0) throw std::runtime_error(last_system_error());
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(open(output_file.c_str(), O_WRONLY | O_APPEND), STDOUT_FILENO);
  dup2(open(errors_file.c_str(), O_WRONLY | O_APPEND), STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  execv("/usr/bin/env", arguments.data());
  _exit(127);
}

Process::~Process() {
  if (!running()) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
  if (!status_) kill(id_, number);
}

bool Process::running() {
  int status = 0;
  if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

std::optional<int> Process::wait(std::chrono::seconds limit) {
  return eventually([&] { return !running(); }, limit) ? status_ : std::nullopt;
}

std::string Process::output() const { return bytes_of(home_ / "output"); }
std::string Process::errors() const { return bytes_of(home_ / "errors"); }

Finished run_program(std::vector<std::string> command, std::vector<std::string> environment) {
  Process process{std::move(command), std::move(environment)};
  const int status = process.wait().value_or(-1);
  return {status, process.output(), process.errors()};
}

std::vector<std::string> capped(std::vector<std::string> command,
                                [[maybe_unused]] std::size_t megabytes) {
#ifdef FRACAS_SANITIZED
  // A sanitizer maps terabytes for itself, and is several times slower.
  const std::vector<std::string> caps{"prlimit", "--core=0", "--cpu=60"};
#else
  // Unlike a cap on the address space, this one spares what is only reserved, as for each thread.
  const std::vector<std::string> caps{"prlimit", "--core=0", "--cpu=10",
                                      "--data=" + std::to_string(megabytes << 20)};
#endif
  command.insert(command.begin(), caps.begin(), caps.end());
  return command;
}

}  // namespace fracas
