// A script's banners, in words.
#pragma once

#include "client/view/feed.hpp"

namespace fracas::view {

// The banner of an outcome. Null if it has none, or if it is told to somebody else than the
// subject.
[[nodiscard]] const BannerArt* banner_of(const FrameContext& frame, const Outcome& outcome);

// Its text with the braces filled in. What is filled in is not searched for braces.
[[nodiscard]] Sentence announcement(const FrameContext& frame, const BannerArt& banner,
                                    const Outcome& outcome);

}  // namespace fracas::view
