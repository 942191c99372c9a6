// Real programs, started by tests.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/folders.hpp"

namespace fracas {

// Generous, so that a busy machine fails no test; a passing test never waits this long.
inline constexpr std::chrono::seconds patience{90};

// Whether the condition came true in time.
[[nodiscard]] bool eventually(const std::function<bool()>& condition,
                              std::chrono::seconds limit = patience);

// A child that is killed when this goes away, or when the test program dies. It gets a home folder
// of its own and no display, unless `environment` ("NAME=value" each) says otherwise.
class Process {
 public:
  explicit Process(std::vector<std::string> command, std::vector<std::string> environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  int id() const { return id_; }
  void signal(int number) const;
  bool running();
  // The exit status, or 128 plus the signal that ended it; none if it still runs after `limit`.
  std::optional<int> wait(std::chrono::seconds limit = patience);
  // All that it has printed so far.
  std::string output() const;
  std::string errors() const;

 private:
  ScratchFolder home_;
  int id_ = 0;
  std::optional<int> status_;
};

struct Finished {
  int status = -1;  // -1 if it had to be killed
  std::string output;
  std::string errors;
};

[[nodiscard]] Finished run_program(std::vector<std::string> command,
                                   std::vector<std::string> environment = {});

// The same command under a cap on memory and on 10 s of CPU time, to show that a refusal is cheap
// however busy the machine is. Past the time it is killed; past the memory its allocations fail.
[[nodiscard]] std::vector<std::string> capped(std::vector<std::string> command,
                                              std::size_t megabytes = 256);

}  // namespace fracas
