// Where a room stands. Only `playing` has a log and a result.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "shared/base/ids.hpp"

namespace fracas {

enum class Phase : std::int32_t { waiting, countdown, playing, results };

constexpr std::string_view name_of(Phase phase) {
  constexpr std::array names{"waiting", "countdown", "playing", "results"};
  return names.at(index_of(phase));
}

}  // namespace fracas
