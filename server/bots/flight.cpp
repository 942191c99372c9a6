#include "server/bots/flight.hpp"

#include <algorithm>
#include <cmath>

namespace fracas::bots {
namespace {

std::int32_t whole_cells(double count) {
  return static_cast<std::int32_t>(std::min<double>(count, widest_leap));
}

}  // namespace

JumpReach::JumpReach(const Walk& walk, Vec cell_size, std::int32_t jumps, Vec launch)
    : gravity_(std::max(walk.gravity.units, 1)),
      columns_per_tick_(0.75 * std::max(walk.speed, magnitude(launch.x)).units / cell_size.x.units),
      row_height_(cell_size.y.units),
      heading_(sign_of(launch.x)) {
  const auto rise = [&](Fixed speed, std::int32_t times) {
    const double ticks = times * (speed.units / gravity_);
    rise_time_ += ticks;
    height_ += 0.9 * ticks * speed.units / 2;
  };
  rise(walk.jump_speed, jumps);
  rise(std::max(-launch.y, Fixed{}), 1);
}

std::int32_t JumpReach::rows() const { return whole_cells(height_ / row_height_); }

std::int32_t JumpReach::columns(std::int32_t rows_up) const {
  const double fall = std::max(height_ - rows_up * row_height_, 0.0);
  return std::max(1,
                  whole_cells(columns_per_tick_ * (rise_time_ + std::sqrt(2 * fall / gravity_))));
}

void JumpReach::fly_on(const Flight& flight, std::deque<Flight>& flights) const {
  const auto [right, up, rising, flown, doors, opened] = flight;
  if (rising) flights.push_front({right, up, false, flown, doors, opened});
  if (rising ? up < rows() : up > -deepest_drop) {
    flights.push_front({right, rising ? up + 1 : up - 1, rising, flown, doors, opened});
  }
  if (flown >= columns(rising ? rows() : up)) return;
  for (const std::int32_t side : {-1, 1}) {
    if (side != -heading_) flights.push_back({right + side, up, rising, flown + 1, doors, opened});
  }
}

}  // namespace fracas::bots
