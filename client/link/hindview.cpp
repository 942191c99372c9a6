#include "client/link/hindview.hpp"

#include <algorithm>
#include <cmath>

#include "client/link/figures.hpp"
#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

// Covers the longest interpolation several times over.
constexpr std::size_t kept_stills = 24;
// In ticks. When the snapshots run out, going on for a moment looks better than a halt and a jump.
constexpr double longest_extrapolation = 3;

}  // namespace

void blend(std::span<const Figure> from, std::span<const Figure> to, double part,
           std::vector<Figure>& figures) {
  auto next = to.begin();
  for (const Figure& figure : from) {
    while (next != to.end() && next->id < figure.id) ++next;
    // Who has respawned doesn't slide to the new place.
    const bool goes_on =
        next != to.end() && next->id == figure.id && next->born_at == figure.born_at;
    figures.push_back(goes_on ? between(figure, *next, part) : figure);
  }
}

void Hindview::add(const Snapshot& snapshot, const Lens& lens) {
  const Facts& facts = snapshot.facts;
  const auto beat = static_cast<double>(snapshot.beat.number);
  while (!stills_.empty() && stills_.back().beat >= beat) stills_.pop_back();
  if (stills_.size() == kept_stills) stills_.pop_front();

  std::vector<Figure>& figures =
      stills_.emplace_back(Still{beat, to_pixels(facts.match.view_top)}).figures;
  const World world{.tick = facts.tick, .marches = facts.marches};
  figures.reserve(snapshot.sightings.size() + 1);
  for (const Sighting& sighting : snapshot.sightings) {
    figures.push_back(
        figure_of(lens.entity_of(sighting, facts.tick, snapshot.beat), world, lens.pack()));
  }
  if (facts.own && in_play(facts.own->character)) {
    figures.insert(std::ranges::lower_bound(figures, facts.own->character.id, {}, &Figure::id),
                   figure_of(facts.own->character, world, lens.pack()));
  }
}

double Hindview::covered(double beat) const {
  return std::clamp(beat, stills_.front().beat, stills_.back().beat + longest_extrapolation);
}

double Hindview::draw(double beat, std::vector<Figure>& figures) const {
  const auto later = std::ranges::upper_bound(stills_, beat, {}, &Still::beat);
  const Still& from = *std::prev(later);
  if (later == stills_.end()) {
    for (Figure figure : from.figures) {
      figure.position.x += figure.velocity.x * (beat - from.beat);
      figure.position.y += figure.velocity.y * (beat - from.beat);
      figures.push_back(figure);
    }
    return from.view_top;
  }
  const Still& to = *later;
  const double part = (beat - from.beat) / (to.beat - from.beat);
  blend(from.figures, to.figures, part, figures);
  return std::lerp(from.view_top, to.view_top, part);
}

}  // namespace fracas
