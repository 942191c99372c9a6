// Settings as the flags of a command.
#pragma once

#include <string>

#include "server/ops/config/config.hpp"

namespace CLI {
class App;
}

namespace fracas {

// Each flag tries its value on `settings` at once, so that a bad one is a wrong call.
void add_flags(CLI::App& command, const SettingList& settings, const std::string& group,
               Overrides& flags);

}  // namespace fracas
