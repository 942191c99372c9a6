// The one way from bytes to a pack, for the server, the client and the log reader alike.
#pragma once

#include <string>

#include "shared/base/result.hpp"
#include "shared/pack/pack.hpp"

namespace fracas {

// Parses and checks a serialised `proto::Pack`. What it accepts is safe to simulate and to draw.
// All who load the same bytes share one copy, as the many rooms that resume on one pack do.
[[nodiscard]] Result<SharedPack> load_pack(std::string bytes);

}  // namespace fracas
