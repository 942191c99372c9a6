#include "client/screens/match/tutorial.hpp"

#include <gmock/gmock.h>

#include "client/screens/match/party.hpp"

namespace fracas::screens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Hint, NamesThePlayersOwnControls) {
  Layout keys = Layout::default_keys();
  keys.bind(Action::pick, 0, key(sf::Keyboard::G));
  EXPECT_THAT(words_of_hint("Press {pick} now", keys, false),
              ElementsAre(HintWord{"Press"}, HintWord{"G", true}, HintWord{"now"}));
  const Layout pad = Layout::default_pad();
  EXPECT_THAT(
      words_of_hint("{aim} {pick}", pad, true),
      ElementsAre(HintWord{"Right stick", true}, HintWord{label_of(pad, Action::pick), true}));
}

TEST(Hint, SaysWhereToBindAnActionThatHasNoControl) {
  EXPECT_THAT(words_of_hint("{jump}", Layout{}, false).at(0).text, HasSubstr("Settings"));
}

TEST(Tutorial, IsNoModeOfTheMenuOrTheParty) {
  EXPECT_EQ(std::ranges::count(modes_on_offer(), tutorial_name, &BuiltInPack::name), 0);
  EXPECT_THAT(party_playlist(), HasSubstr("arena"));
  EXPECT_THAT(party_playlist(), testing::Not(HasSubstr(tutorial_name)));
}

}  // namespace
}  // namespace fracas::screens
