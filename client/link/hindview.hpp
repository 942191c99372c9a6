// Interpolation: the last few snapshots as figures, and any moment between them.
#pragma once

#include <deque>
#include <vector>

#include "client/link/scene.hpp"
#include "shared/wire/snapshot_reader.hpp"

namespace fracas {

// Appends each of `from`, moved a `part` of the way to its like in `to` if it has one there. Both
// are in order of id.
void blend(std::span<const Figure> from, std::span<const Figure> to, double part,
           std::vector<Figure>& figures);

class Hindview {
 public:
  void add(const Snapshot& snapshot, const Lens& lens);

  // The nearest moment to `beat` that the snapshots cover. There must be one.
  double covered(double beat) const;

  // Appends the figures of a covered moment, and gives where the view had scrolled to by then.
  double draw(double beat, std::vector<Figure>& figures) const;

 private:
  struct Still {
    double beat = 0;
    double view_top = 0;
    std::vector<Figure> figures;  // in order of id
  };

  std::deque<Still> stills_;
};

}  // namespace fracas
