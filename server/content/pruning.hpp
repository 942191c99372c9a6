// When an extending pack takes a kind, a skill or a map away, what it inherited that names it goes
// too.
#pragma once

#include "server/content/draft.hpp"

namespace fracas {

// A name that `file` itself has written stays, so that the check reports it.
void prune_after_removals(Draft& draft, const std::filesystem::path& file);

}  // namespace fracas
