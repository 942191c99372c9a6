// A program that is run to its end, and waited for.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "shared/platform/child_process.hpp"

namespace fracas::video {

// It is ended when this goes away. An error holds the last that it printed.
class Subprocess {
 public:
  // Asked several times a second during a wait, which fails when it answers false.
  using GoesOn = std::function<bool()>;

  [[nodiscard]] static Result<Subprocess> start(const std::filesystem::path& program,
                                                std::vector<std::string> arguments);
  Subprocess(Subprocess&& other) noexcept;
  Subprocess& operator=(Subprocess&&) = delete;
  ~Subprocess();

  // To its standard input.
  [[nodiscard]] Result<> feed(std::string_view bytes, const GoesOn& goes_on);
  // Ends its input, and waits for it to succeed.
  [[nodiscard]] Result<> finish(const GoesOn& goes_on);

  // The last whole line that it has printed.
  [[nodiscard]] std::string_view last_line() const;

 private:
  explicit Subprocess(ChildProcess child) : child_(std::move(child)) {}
  void listen();

  ChildProcess child_;
  std::string printed_;  // the end of it
  bool is_running_ = true;
};

}  // namespace fracas::video
