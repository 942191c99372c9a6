// The signals that steer a server. They come on a thread of their own, so that one which asks for a
// stop ends the process whatever else is blocked.
#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "shared/base/descriptor.hpp"

namespace fracas {

// Within the 10 s that Docker allows.
inline constexpr std::chrono::seconds time_to_stop{8};

// Make it before any other thread.
class StopSignals {
 public:
  StopSignals();

  // Readable while a signal waits.
  int descriptor() const;
  std::optional<int> take() const;
  // The last signal asked for something else than a stop after all.
  void carry_on() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace fracas
