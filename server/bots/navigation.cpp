#include "server/bots/navigation.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <queue>
#include <utility>

#include "server/bots/situation.hpp"

namespace fracas::bots {
namespace {

constexpr int surveys_per_tick = 24;
constexpr std::size_t most_places_searched = 700;
constexpr std::int32_t deepest_drop = 24;  // rows
constexpr std::int32_t widest_leap = 12;   // columns, and rows upward
constexpr std::int32_t leap_cost = 40;
constexpr std::int32_t failure_cost = 300;

std::uint64_t key_of(Cell cell) {
  return std::uint64_t{static_cast<std::uint32_t>(cell.column)} << 32 |
         static_cast<std::uint32_t>(cell.row);
}

// How far a walker gets with all its jumps, in cells, with something to spare.
class JumpReach {
 public:
  JumpReach(const Walk& walk, Vec cell_size)
      : gravity_(std::max(walk.gravity.units, 1)),
        columns_per_tick_(0.75 * walk.speed.units / cell_size.x.units),
        row_height_(cell_size.y.units),
        rise_time_(walk.jumps * (walk.jump_speed.units / gravity_)),
        height_(0.9 * rise_time_ * walk.jump_speed.units / 2) {}

  std::int32_t rows() const { return cells(height_ / row_height_); }

  // When it is back down to `rows_up` above its start.
  std::int32_t columns(std::int32_t rows_up) const {
    const double fall = std::max(height_ - rows_up * row_height_, 0.0);
    return std::max(1, cells(columns_per_tick_ * (rise_time_ + std::sqrt(2 * fall / gravity_))));
  }

 private:
  static std::int32_t cells(double count) {
    return static_cast<std::int32_t>(std::min<double>(count, widest_leap));
  }

  double gravity_;
  double columns_per_tick_;
  double row_height_;
  double rise_time_;
  double height_;
};

// A body in the air, as cells from where it left the ground.
struct Flight {
  std::int32_t right = 0;
  std::int32_t up = 0;
  bool rising = false;
  std::int32_t columns_flown = 0;

  static constexpr std::int32_t across = 2 * widest_leap + 1;
  static constexpr std::size_t states = 2 * across * (widest_leap + deepest_drop + 1);
  std::size_t state() const {
    const std::int32_t cell = (up + deepest_drop) * across + right + widest_leap;
    return static_cast<std::size_t>(cell) * 2 + (rising ? 1 : 0);
  }
};

// Moving up or down is free and goes to the front of the queue; moving sideways goes to its back.
void fly_on(Flight flight, const JumpReach& reach, std::deque<Flight>& flights) {
  const auto [right, up, rising, flown] = flight;
  if (rising) flights.push_front({right, up, false, flown});
  if (rising && up < reach.rows()) flights.push_front({right, up + 1, true, flown});
  if (!rising && up > -deepest_drop) flights.push_front({right, up - 1, false, flown});
  if (flown < reach.columns(rising ? reach.rows() : up)) {
    flights.push_back({right - 1, up, rising, flown + 1});
    flights.push_back({right + 1, up, rising, flown + 1});
  }
}

}  // namespace

Navigation::Navigation(const Terrain& terrain, const Kind& body)
    : terrain_(&terrain), body_(body.hitbox.bounds()) {
  if (const auto* walk = std::get_if<Walk>(&body.motion)) walk_ = *walk;
}

void Navigation::begin_tick() { surveys_left_ = surveys_per_tick; }

Vec Navigation::stance_in(Cell cell) const {
  const Box box = terrain_->box_of(cell);
  return walk_ ? Vec{box.centre().x - body_.centre().x, box.bottom - body_.bottom} : box.centre();
}

Cell Navigation::cell_of(Vec position) const {
  return terrain_->cell_at(walk_ ? position + Vec{body_.centre().x, body_.bottom - hair}
                                 : position);
}

bool Navigation::fits(Cell cell) const {
  const Box body = body_ + stance_in(cell);
  return terrain_->has_room_for(body) && !terrain_->touches(body, Ground::spikes);
}

bool Navigation::can_stay(Cell cell) const {
  const Ground below = terrain_->at({cell.column, cell.row + 1});
  const bool held_up =
      cell.row == terrain_->cells().last.row || (below != Ground::open && below != Ground::spikes);
  return (!walk_ || held_up) && fits(cell);
}

// A body may stand on a ledge by its toes, or be in the air.
Cell Navigation::place_under(Vec position) const {
  const Fixed toes = body_.width() / 2 - hair;
  for (std::int32_t drop = 0; drop < (walk_ ? deepest_drop : 1); ++drop) {
    for (const Fixed side : {Fixed{}, -toes, toes}) {
      const Cell cell = cell_of(position + Vec{side, terrain_->cell_size().y * drop});
      if (can_stay(cell)) return cell;
      if (side == Fixed{} && terrain_->at(cell) == Ground::solid) return cell_of(position);
    }
  }
  return cell_of(position);
}

std::int32_t Navigation::pixels_between(Cell from, Cell to) const {
  return length_of(stance_in(to) - stance_in(from)).units / units_per_pixel;
}

Navigation::Edges Navigation::neighbours_of(Cell cell) const {
  Edges edges;
  for (const Cell shift : {Cell{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
    const Cell next{cell.column + shift.column, cell.row + shift.row};
    if ((!walk_ || shift.row == 0) && can_stay(next)) {
      edges.push_back({next, pixels_between(cell, next)});
    }
  }
  return edges;
}

// Floods the air from a place, cheapest in sideways flight first, and edges each landing.
void Navigation::add_leaps(Cell from, Edges& edges) const {
  const JumpReach reach{*walk_, terrain_->cell_size()};
  std::vector<bool> seen(Flight::states);
  std::deque<Flight> flights{{.rising = true}};
  if (walk_->drops_through) flights.push_back({.up = -1});
  while (!flights.empty()) {
    const auto [right, up, rising, flown] = flights.front();
    const std::size_t state = flights.front().state();
    flights.pop_front();
    const Cell cell{from.column + right, from.row - up};
    if (seen[state]) continue;
    seen[state] = true;
    if (!fits(cell) && cell != from) continue;

    if (!rising && can_stay(cell)) {
      if (up != 0 || std::abs(right) > 1) {
        edges.push_back({cell, leap_cost + pixels_between(from, cell) * (8 + flown) / 7});
      }
      continue;
    }
    fly_on({right, up, rising, flown}, reach, flights);
  }
}

const Navigation::Edges* Navigation::links_from(Cell cell) {
  if (const auto known = links_.find(key_of(cell)); known != links_.end()) return &known->second;
  Edges edges = neighbours_of(cell);
  if (walk_) {
    if (surveys_left_ == 0) return nullptr;
    --surveys_left_;
    add_leaps(cell, edges);
  }
  return &links_.emplace(key_of(cell), std::move(edges)).first->second;
}

std::optional<Route> Navigation::route(Vec from, Vec to) {
  struct Visit {
    Cell previous;
    std::int32_t cost = 0;
    bool settled = false;
  };
  const Cell start = place_under(from);
  const Cell goal = place_under(to);
  std::unordered_map<std::uint64_t, Visit> visits{{key_of(start), {start}}};
  using Estimate = std::pair<std::int32_t, Cell>;
  std::priority_queue<Estimate, std::vector<Estimate>, std::greater<>> open;
  open.emplace(0, start);

  Cell nearest = start;
  for (std::size_t searched = 0; !open.empty() && searched < most_places_searched;) {
    const Cell cell = open.top().second;
    open.pop();
    Visit& visit = visits[key_of(cell)];
    if (std::exchange(visit.settled, true)) continue;
    ++searched;
    if (pixels_between(cell, goal) < pixels_between(nearest, goal)) nearest = cell;
    if (cell == goal) break;
    const Edges* edges = links_from(cell);
    if (!edges) return std::nullopt;
    for (const Edge& edge : *edges) {
      const Visit reached{cell, visit.cost + edge.cost};
      const auto [known, is_new] = visits.try_emplace(key_of(edge.to), reached);
      if (!is_new && (known->second.settled || known->second.cost <= reached.cost)) continue;
      known->second = reached;
      open.emplace(reached.cost + pixels_between(edge.to, goal), edge.to);
    }
  }

  Route places{stance_in(nearest)};
  for (Cell cell = nearest; cell != start;) {
    cell = visits[key_of(cell)].previous;
    places.push_back(stance_in(cell));
  }
  std::ranges::reverse(places);
  return places;
}

void Navigation::discourage(Vec from, Vec to) {
  const auto known = links_.find(key_of(cell_of(from)));
  if (known == links_.end()) return;
  for (Edge& edge : known->second) {
    if (edge.to == cell_of(to)) edge.cost = std::min(edge.cost + failure_cost, failure_cost * 100);
  }
}

}  // namespace fracas::bots
