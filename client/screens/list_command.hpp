// `fracas --list`: the servers on the local network and on hubs, with no window.
#pragma once

#include <vector>

#include "shared/transport/address.hpp"

namespace fracas::screens {

// With no hubs given, it asks those of the settings. A hub that gives no list makes it fail, after
// it has printed the rest.
[[nodiscard]] Result<> list_servers(std::vector<ServerAddress> hubs, bool as_json);

}  // namespace fracas::screens
