// Runs a mode's script. Like the bots it stands outside `step()`: it reads a world, and what it
// decides enters the next step as events. It remembers nothing, so the same world always gives the
// same decisions. docs/scripts.md has the API.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "shared/base/fault.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

class Referee {
 public:
  // With a pack that has no script, it decides nothing.
  explicit Referee(SharedPack pack);
  Referee(Referee&&) noexcept;
  Referee& operator=(Referee&&) noexcept;
  ~Referee();

  // Puts its decisions before the events of the step that follows `world`. After a fault none of
  // them counts, and the match must be aborted.
  [[nodiscard]] tl::expected<void, Fault> decide(const World& world, std::vector<Event>& events);

  // What the script has printed since the last call, a few lines a second at most.
  [[nodiscard]] std::vector<std::string> take_printed();

 private:
  class Interpreter;

  SharedPack pack_;
  std::unique_ptr<Interpreter> interpreter_;
};

[[nodiscard]] std::string describe_abort(Tick tick, const Fault& fault);

// Syntax errors, faults outside any function, and handlers that nothing would call.
[[nodiscard]] Faults check_script(const Script& script);

}  // namespace fracas
