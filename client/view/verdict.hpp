// How a match ended, in a few words.
#pragma once

#include <span>
#include <string>

#include "client/scene/scene.hpp"

namespace fracas {

// Such as "Ada wins!", or "You win!" if she is `own`. Empty while it is undecided.
[[nodiscard]] std::string verdict_words(const Pack& pack, const Match& match,
                                        std::span<const Standing> standings,
                                        PlayerId own = PlayerId::none);

}  // namespace fracas
