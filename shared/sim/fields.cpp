#include "shared/sim/fields.hpp"

#include <array>

namespace fracas {

const char* ready_at_name(std::size_t skill) {
  static const auto names = [] {
    std::array<std::string, max_skills> all;
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = "ready_at." + std::to_string(i);
    return all;
  }();
  return names[skill].c_str();
}

}  // namespace fracas
