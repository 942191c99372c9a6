// How a match came to its end, in the words of the server's results and of the log alike.
#pragma once

#include <array>
#include <string_view>

#include "shared/sim/event.hpp"

namespace fracas {

// Only a decided match has a verdict and a winner.
enum class MatchEnding { decided, aborted, abandoned };

constexpr MatchEnding ending_by(Abort abort) {
  return abort.abandoned ? MatchEnding::abandoned : MatchEnding::aborted;
}

constexpr std::string_view name_of(MatchEnding ending) {
  constexpr std::array names{"decided", "aborted", "abandoned"};
  return names.at(index_of(ending));
}

}  // namespace fracas
