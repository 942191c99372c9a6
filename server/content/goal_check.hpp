// Finds the maps on which a pack's goal can never be reached.
#pragma once

#include "server/content/draft.hpp"
#include "shared/pack/pack.hpp"

namespace fracas {

// It only warns, since a time limit or an admin still ends such a match.
void warn_of_hopeless_goals(const Pack& pack, Draft& draft);

}  // namespace fracas
