#include "shared/sim/history.hpp"

#include <algorithm>
#include <utility>

#include "shared/sim/flat_hash.hpp"

namespace fracas {

Trace::Trace(std::vector<Mark> marks, Fixed stride)
    : marks_(std::move(marks)),
      stride_(stride),
      hash_(FlatHash{}.add_all(this->marks()).add(stride).value()) {}

std::optional<Vec> Trace::position_of(EntityId entity) const {
  const auto mark = std::ranges::lower_bound(marks_, entity, {}, &Mark::entity);
  if (mark == marks_.end() || mark->entity != entity) return std::nullopt;
  return mark->position;
}

}  // namespace fracas
