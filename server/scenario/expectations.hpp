// A scenario's `[[expect]]`.
#pragma once

#include "server/scenario/scenario.hpp"
#include "shared/toml/reader.hpp"

namespace fracas {

// The scenario has the ticks from `first` to `last`.
[[nodiscard]] Expectation read_expectation(const TomlReader& keys, const Pack& pack, Tick first,
                                           Tick last);

}  // namespace fracas
