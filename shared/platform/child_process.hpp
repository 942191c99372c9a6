// Another program, started by this one. No call waits for it to end.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "shared/platform/process.hpp"

namespace fracas {

// Where the folders of PATH have a program of that name.
[[nodiscard]] std::optional<std::filesystem::path> find_program(std::string_view name);

class ChildProcess {
 public:
  enum class Input { inherited, piped };

  // It inherits no open file, and its output and its errors both come to `read`.
  [[nodiscard]] static Result<ChildProcess> start(const std::filesystem::path& program,
                                                  std::vector<std::string> arguments,
                                                  const Environment& environment,
                                                  Input input = Input::inherited);

  // Waits that long for room in a piped input, and says how many bytes it took. None if the program
  // reads no more. Call `survive_failed_writes` first.
  [[nodiscard]] std::optional<std::size_t> write(std::string_view bytes,
                                                 std::chrono::milliseconds patience);
  void close_input() { input_ = Descriptor{}; }

  // Some of what it has printed since the last call. None once it has ended.
  [[nodiscard]] std::optional<std::string> read();
  // Whether it has ended by its own choice, and with a failure.
  bool has_given_up() const { return exit_status_.value_or(0) != 0; }
  bool has_succeeded() const { return exit_status_ == 0; }

  void ask_to_stop() const;
  void kill() const;

 private:
  int id_ = 0;  // until it has ended
  Descriptor input_;
  Descriptor output_;
  std::optional<int> exit_status_;  // none if a signal ended it
};

}  // namespace fracas
