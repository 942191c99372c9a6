// What a room sends at a verdict, kept until the results take it.
#pragma once

#include <optional>
#include <string>

namespace fracas {

namespace proto {
class Performance;
}

// Of the own character's weapons, in one match.
struct Marksmanship {
  int uses = 0;
  int hits = 0;  // the uses that hit, so never more
  int damage = 0;
};

struct Debrief {
  std::optional<Marksmanship> marksmanship;
  std::string finale;  // for `read_finale`; empty for none
};

[[nodiscard]] Marksmanship read_marksmanship(const proto::Performance& message);

}  // namespace fracas
