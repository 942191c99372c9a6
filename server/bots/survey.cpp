#include "server/bots/survey.hpp"

#include <algorithm>
#include <cstdlib>

#include "server/bots/flight.hpp"
#include "shared/sim/queries.hpp"

namespace fracas::bots {
namespace {

constexpr std::int32_t leap_cost = 40;
constexpr std::int32_t hook_cost = 160;
constexpr std::int32_t teleport_cost = 60;
constexpr std::int32_t longest_cast = 48;  // in cells, which bounds the cost of one
// A body comes to rest about this far below its anchor.
constexpr Fixed hanging_length = pixels(44);

}  // namespace

Survey::Survey(const Pack& pack, MapId map)
    : pack_(&pack),
      map_(&pack[map]),
      kind_(&pack[pack.player_kind]),
      walk_(std::get_if<Walk>(&kind_->motion)),
      body_(kind_->hitbox.bounds()),
      empty_world_{.match = {.map = map}} {
  std::vector<SpatialGrid::Item> zones;
  zones.reserve(map_->zones.size());
  for (std::uint32_t index = 0; const Zone& zone : map_->zones)
    zones.push_back({zone.box, index++});
  zones_.rebuild(zones);
  for (const Placement& placement : map_->placements) add_docks(placement);
  std::ranges::stable_sort(docks_, {}, &Dock::cell);
}

void Survey::add_docks(const Placement& placement) {
  const Kind& kind = (*pack_)[placement.kind];
  const auto* shuttle = std::get_if<Shuttle>(&kind.motion);
  if (!walk_ || !shuttle || kind.role != Role::platform) return;
  const Box deck = kind.hitbox.bounds() + placement.at;
  const Vec near{deck.centre().x, deck.top - body_.bottom};
  const Vec far = within_world(near + shuttle->velocity * shuttle->time.count());
  const Ticks round_trip = 2 * (shuttle->time + shuttle->rest);
  docks_.push_back({cell_of(near), near, cell_of(far), far - near, deck.width() / 2, round_trip});
  docks_.push_back({cell_of(far), far, cell_of(near), near - far, deck.width() / 2, round_trip});
}

Vec Survey::stance_in(Cell cell) const {
  const Box box = map_->terrain.box_of(cell);
  return walk_ ? Vec{box.centre().x - body_.centre().x, box.bottom - body_.bottom} : box.centre();
}

Cell Survey::cell_of(Vec position) const {
  return map_->terrain.cell_at(walk_ ? position + Vec{body_.centre().x, body_.bottom - hair}
                                     : position);
}

Survey::Surroundings Survey::surroundings_of(Cell cell) const {
  const Terrain& terrain = map_->terrain;
  const Box body = body_ + stance_in(cell);
  if (!terrain.has_room_for(body) || terrain.touches(body, Ground::spikes)) return {};
  Surroundings found{.fits = true};
  zones_.query(body, [&](std::size_t index) {
    const Zone& zone = map_->zones[index];
    const ZoneClass& zone_class = (*pack_)[zone.zone_class];
    if (zone_class.lethal) found.fits = false;
    if (zone.leads_to || (walk_ && zone_class.launch != Vec{} && !found.device)) {
      found.device = &zone;
    }
    found.doors |= zone.door;
    found.opens |= zone.opens;
  });
  return found;
}

// None if a body can't be there, or would fall on.
std::optional<Place> Survey::place_in(Cell cell, const Surroundings& surroundings) const {
  if (!surroundings.fits) return std::nullopt;
  if (surroundings.device) return Place{cell, Footing::device};
  const Ground below = map_->terrain.at({cell.column, cell.row + 1});
  const bool held_up = cell.row == map_->terrain.cells().last.row ||
                       (below != Ground::open && below != Ground::spikes);
  return !walk_ || held_up ? std::optional{Place{cell}} : std::nullopt;
}

const Survey::Dock* Survey::dock_in(Cell cell) const {
  const auto dock = std::ranges::lower_bound(docks_, cell, {}, &Dock::cell);
  return dock != docks_.end() && dock->cell == cell ? &*dock : nullptr;
}

// A body may stand on a ledge by its toes, or be in the air.
Place Survey::place_under(Vec position) const {
  const Place here{cell_of(position), walk_ ? Footing::rope : Footing::ground};
  const Fixed toes = body_.width() / 2 - hair;
  for (std::int32_t drop = 0; drop < (walk_ ? deepest_drop : 1); ++drop) {
    for (const Fixed side : {Fixed{}, -toes, toes}) {
      const Cell cell = cell_of(position + Vec{side, map_->terrain.cell_size().y * drop});
      const Surroundings surroundings = surroundings_of(cell);
      const std::optional<Place> place = place_in(cell, surroundings);
      const bool teleports = surroundings.device && surroundings.device->leads_to;
      if (place && !teleports) return *place;
      if (side == Fixed{} && map_->terrain.at(cell) == Ground::solid) return here;
    }
  }
  return here;
}

Place Survey::place_of(const Entity& body) const {
  const bool hangs = body.swing == Swing::hooked && !body.grounded &&
                     length_of(body.anchor - body.position) < hanging_length * 2;
  return hangs ? Place{cell_of(body.position), Footing::rope} : place_under(body.position);
}

std::int32_t Survey::pixels_between(Cell from, Cell to) const {
  return length_of(stance_in(to) - stance_in(from)).units / units_per_pixel;
}

std::int32_t Survey::pixels_walked_in(Ticks time) const {
  return static_cast<std::int32_t>(std::min(to_pixels(walk_->speed) * time.count(), 100'000.0));
}

void Survey::add_steps(Cell from, std::vector<Link>& links) const {
  const Surroundings start = surroundings_of(from);
  for (const Cell shift : {Cell{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
    if (walk_ && shift.row != 0) continue;
    const Cell next{from.column + shift.column, from.row + shift.row};
    const Surroundings surroundings = surroundings_of(next);
    if (const std::optional<Place> place = place_in(next, surroundings)) {
      links.push_back({*place, pixels_between(from, next), surroundings.doors & ~start.opens});
    }
  }
}

// Floods the air from a place, cheapest in sideways flight first, and links each landing.
void Survey::add_leaps(Place from, Vec launch, std::vector<Link>& links) const {
  const bool stands = from.footing == Footing::ground || from.footing == Footing::shuttle;
  const JumpReach reach{*walk_, map_->terrain.cell_size(),
                        stands ? walk_->jumps : std::max(walk_->jumps - 1, 0), launch};
  const Surroundings start = surroundings_of(from.cell);
  std::vector<bool> seen(Flight::states);
  std::deque<Flight> flights{{.rising = true, .opened = start.opens | start.doors}};
  if (stands && walk_->drops_through) flights.push_back({.up = -1});
  while (!flights.empty()) {
    Flight flight = flights.front();
    flights.pop_front();
    if (seen[flight.state()]) continue;
    seen[flight.state()] = true;
    const Cell cell{from.cell.column + flight.right, from.cell.row - flight.up};
    Surroundings surroundings = surroundings_of(cell);
    if (!surroundings.fits && cell != from.cell) continue;
    if (surroundings.device == start.device) surroundings.device = nullptr;
    flight.doors |= surroundings.doors & ~flight.opened;
    flight.opened = surroundings.opens;

    const auto link = [&](Place to, std::int32_t extra) {
      // A leap round a corner is as long as all that it flies, and a long one is risky.
      const std::int32_t way = pixels_between({}, {flight.columns_flown, flight.up});
      links.push_back({to, leap_cost + way * (8 + flight.columns_flown) / 7 + extra, flight.doors});
    };
    if (const Dock* dock = flight.rising ? nullptr : dock_in(cell)) {
      link({cell, Footing::shuttle}, pixels_walked_in(dock->round_trip / 3));
    }
    const std::optional<Place> landing = place_in(cell, surroundings);
    if (!landing || (flight.rising && !surroundings.device)) {
      reach.fly_on(flight, flights);
    } else if (from.footing != Footing::ground || flight.up != 0 || std::abs(flight.right) > 1) {
      // The pad that it has just left is no ground to land on.
      if (place_in(cell, surroundings_of(cell)) == landing) link(*landing, 0);
    }
  }
}

std::vector<Survey::Catch> Survey::catches_from(Place place) const {
  std::vector<Catch> catches;
  if (kind_->hook == SkillId::none) return catches;
  // A body never stands exactly where the survey has it.
  Hook hook = std::get<Hook>((*pack_)[kind_->hook].effect);
  const Terrain& terrain = map_->terrain;
  hook.range = std::min(scaled(hook.range, 9, 10), terrain.cell_size().x * longest_cast);
  const Vec from = stance_in(place.cell);
  // From the ground, a flat cast would only drag it along.
  const std::int32_t widest = place.footing == Footing::rope ? 75 : 60;
  for (std::int32_t tilt = -widest; tilt <= widest; tilt += 15) {
    const auto hold = hold_for(hook, empty_world_, *pack_, from, degrees(270 + tilt));
    if (!hold) continue;
    Cell cell = cell_of(*hold + Vec{{}, hanging_length - pixels(2)});
    if (terrain.at(cell) == Ground::solid) cell.column += sign_of(from.x - hold->x);
    const Surroundings surroundings = surroundings_of(cell);
    if (surroundings.fits && !place_in(cell, surroundings) && cell != place.cell) {
      catches.push_back({*hold, cell});
    }
  }
  return catches;
}

std::vector<Link> Survey::links_from(Place place) const {
  std::vector<Link> links;
  if (place.footing == Footing::device) {
    const Zone& zone = *surroundings_of(place.cell).device;
    if (zone.leads_to) return {{place_under(*zone.leads_to), teleport_cost}};
    add_leaps(place, (*pack_)[zone.zone_class].launch, links);
    return links;
  }
  if (place.footing == Footing::ground) add_steps(place.cell, links);
  if (!walk_) return links;
  add_leaps(place, {}, links);
  for (const Catch& caught : catches_from(place)) {
    links.push_back(
        {{caught.cell, Footing::rope}, hook_cost + pixels_between(place.cell, caught.cell)});
  }
  if (const Dock* dock = place.footing == Footing::shuttle ? dock_in(place.cell) : nullptr) {
    const std::int32_t ride = std::max(pixels_walked_in(dock->round_trip / 2),
                                       pixels_between(place.cell, dock->other_end));
    if (dock_in(dock->other_end)) links.push_back({{dock->other_end, Footing::shuttle}, ride});
  }
  return links;
}

Waypoint Survey::waypoint_for(Place place, Place previous, Place next) const {
  const Vec at = stance_in(place.cell);
  if (place.footing == Footing::device) {
    const Zone& zone = *surroundings_of(place.cell).device;
    const Box touching{zone.box.left - body_.right + hair, zone.box.top - body_.bottom + hair,
                       zone.box.right - body_.left, zone.box.bottom - body_.top};
    return {at, touching, place.footing, std::nullopt, zone.leads_to};
  }
  if (place.footing == Footing::rope) {
    const std::vector<Catch> catches = catches_from(previous);
    const auto caught = std::ranges::find(catches, place.cell, &Catch::cell);
    return {at, box_around(at, {hanging_length, hanging_length}), place.footing,
            caught == catches.end() ? std::nullopt : std::optional{caught->hold}};
  }
  if (place.footing != Footing::shuttle) return stop_at(at, *kind_, map_->terrain);

  const Dock& dock = *dock_in(place.cell);
  const bool rides_on = next == Place{dock.other_end, Footing::shuttle} && next != place;
  // Not to its very ends, where a body may still have its toes on the bank.
  const Box deck = box_around(
      dock.stance, {std::max(dock.half_width - body_.width() / 2, pixels(2)), pixels(2)});
  return {.at = dock.stance,
          .area = rides_on ? swept(deck, dock.way) : deck,
          .footing = place.footing,
          .wait = dock.round_trip,
          .rides_on = rides_on};
}

}  // namespace fracas::bots
