#include "shared/geometry/spatial_grid.hpp"

#include <bit>
#include <numeric>

namespace fracas {

void SpatialGrid::rebuild(std::span<const Item> items) {
  const auto for_each_entry = [&](auto use) {
    for (const Item& item : items) {
      const Span span = span_of(item.box);
      for (std::int32_t row = span.top; row <= span.bottom; ++row) {
        for (std::int32_t column = span.left; column <= span.right; ++column) {
          use(Entry{item, column, row}, starts_[bucket_of(column, row)]);
        }
      }
    }
  };
  // A counting sort, which fills each bucket from its end.
  starts_.assign(std::bit_ceil(items.size() * 2 + 1) + 1, 0);
  for_each_entry([](const Entry&, std::uint32_t& count) { ++count; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  for_each_entry([&](const Entry& entry, std::uint32_t& end) { entries_[--end] = entry; });
}

}  // namespace fracas
