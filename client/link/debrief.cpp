#include "client/link/debrief.hpp"

#include <algorithm>

#include "proto/wire.pb.h"
#include "shared/sim/world.hpp"

namespace fracas {

Marksmanship read_marksmanship(const proto::Performance& message) {
  const auto at_most = [](std::int64_t number, std::int64_t most) {
    return static_cast<int>(std::min(number, most));
  };
  const int uses = at_most(message.uses(), largest_count);
  return {uses, at_most(message.hits(), uses), at_most(message.damage(), largest_count)};
}

}  // namespace fracas
