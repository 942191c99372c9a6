// Another program, started by this one. No call waits for it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "shared/platform/process.hpp"

namespace fracas {

class ChildProcess {
 public:
  // It inherits no open file, and its output and its errors both come to `read`.
  [[nodiscard]] static Result<ChildProcess> start(const std::filesystem::path& program,
                                                  std::vector<std::string> arguments,
                                                  const Environment& environment);

  // Some of what it has printed since the last call. None once it has ended.
  [[nodiscard]] std::optional<std::string> read();
  // Whether it has ended by its own choice, and with a failure.
  bool has_given_up() const { return has_given_up_; }

  void ask_to_stop() const;
  void kill() const;

 private:
  int id_ = 0;  // until it has ended
  Descriptor output_;
  bool has_given_up_ = false;
};

}  // namespace fracas
