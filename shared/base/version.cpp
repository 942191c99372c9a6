#include "shared/base/version.hpp"

namespace fracas {

std::string_view release_version() { return FRACAS_VERSION; }

}  // namespace fracas
