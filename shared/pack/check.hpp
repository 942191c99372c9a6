// The one check of a pack. The compiler runs it to name every fault, and `load_pack` to refuse one.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace fracas {

namespace proto {
class Pack;
}

struct PackFault {
  std::string path;  // such as `kinds.bat.hp`; empty for the pack as a whole
  std::string cause;
};

// Stops at `limit` faults.
[[nodiscard]] std::vector<PackFault> find_faults(const proto::Pack& pack, std::size_t limit);

}  // namespace fracas
