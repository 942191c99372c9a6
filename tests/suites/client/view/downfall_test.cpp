#include "client/view/downfall.hpp"

#include <gtest/gtest.h>

#include "tests/suites/client/view/studio.hpp"

namespace fracas::view {
namespace {

TEST(Downfall, SaysWhoDidItAndWithWhat) {
  Studio studio;
  const auto told = [&](const Outcome& defeat) {
    const auto [cause, means] = words_for_downfall(studio.shoot(), defeat);
    std::string text;
    for (const Phrase& phrase : cause) text += phrase.text;
    text += '|';
    for (const Phrase& phrase : means) text += phrase.text;
    return text;
  };
  using enum OutcomeType;
  const Party own = studio.party(ann);
  EXPECT_EQ(told({defeat, {}, studio.party(bob), own, studio.skill("whirlwind")}),
            "Defeated by Bob|with whirlwind");
  EXPECT_EQ(told({defeat, {}, studio.party("giant-snail"), own}), "Defeated by giant snail|");
  EXPECT_EQ(told({.type = defeat, .target = own, .hazard = Hazard::spikes}), "Ann fell on spikes|");
}

}  // namespace
}  // namespace fracas::view
