// Keeps a match that crashes the server from crashing it at every start. A resumed match is on
// probation for a while; if the server dies meanwhile, the next start holds that against it.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

#include "server/ops/store/store.hpp"
#include "shared/base/time.hpp"

namespace fracas {

inline constexpr std::chrono::seconds probation_time{90};
// A crash counts at once. A kill may have any cause, so it takes this many with no play between.
inline constexpr std::int64_t most_fruitless_resumes = 5;

// One at a time in a process, for it handles the signals of a crash while it lives.
class Probation {
 public:
  Probation(Store& store, const std::filesystem::path& data);
  Probation(const Probation&) = delete;
  Probation& operator=(const Probation&) = delete;
  // Clears the matches' records.
  ~Probation();

  // Whether the match may be tried. If so, it alone is to blame for a death until `restored`.
  [[nodiscard]] bool admit(const std::filesystem::path& log, Tick reached);
  void restored();

 private:
  Store& store_;
};

}  // namespace fracas
