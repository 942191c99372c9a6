#include <random>

#include <gmock/gmock.h>

#include "server/ops/rating/leaderboard.hpp"
#include "server/ops/serve/result_book.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

auto is_about(double mean, double deviation) {
  return testing::FieldsAre(testing::DoubleNear(mean, 1e-9), testing::DoubleNear(deviation, 1e-9));
}

// The figures are those in the README of openskill.py.
TEST(WengLin, AgreesWithOpenSkillOnTwoAgainstTwo) {
  std::vector<Contestant> teams{{{{}, {32.444, 5.123}}, 1},
                                {{{43.381, 2.421}, {25.188, 6.211}}, 0}};
  rate(teams);
  EXPECT_THAT(teams[0].members, ElementsAre(is_about(28.669648436582808, 8.071520788025197),
                                            is_about(33.83086971107981, 5.062772998705765)));
  EXPECT_THAT(teams[1].members, ElementsAre(is_about(43.071274808241974, 2.4166900452721256),
                                            is_about(23.149503312339064, 6.1378606973362135)));
}

TEST(WengLin, RanksACrowdInItsOrderAndTreatsTiesAlike) {
  std::vector<Contestant> crowd;
  crowd.reserve(4096);
  for (std::int32_t merit = 0; merit < 4096; ++merit) crowd.push_back({{{}}, merit / 2});
  rate(crowd);
  for (std::size_t i = 2; i < crowd.size(); i += 2) {
    ASSERT_GT(crowd[i].members[0].mean, crowd[i - 1].members[0].mean);
    ASSERT_EQ(crowd[i].members, crowd[i + 1].members);
  }
  EXPECT_LT(crowd.front().members[0].mean, Rating{}.mean);
}

TEST(WengLin, FindsPlayersTrueOrderFromNoisyMatches) {
  std::mt19937 random{1};
  std::normal_distribution<double> luck{0, 4};
  std::vector<Contestant> players(6, {{{}}});
  for (int match = 0; match < 200; ++match) {
    for (double skill = 0; Contestant & player : players) {
      player = {{aged(player.members[0])},
                static_cast<std::int32_t>(100 * ((skill += 3) + luck(random)))};
    }
    rate(players);
  }
  EXPECT_TRUE(std::ranges::is_sorted(
      players, {}, [](const Contestant& player) { return points_of(player.members[0]); }));
}

TEST(WengLin, ASmallerTeamIsNotTakenForAWeakerOne) {
  std::vector<Contestant> teams{{{{}}, 0}, {{{}, {}, {}}, 0}};
  rate(teams);
  EXPECT_DOUBLE_EQ(teams[0].members[0].mean, Rating{}.mean);
}

class Ratings : public testing::Test {
 protected:
  void enter(std::vector<Finisher> finishers, bool cooperative = false) {
    book.enter("room", {.finishers = std::move(finishers), .cooperative = cooperative});
  }
  RatedPlayer player(std::uint8_t who) const {
    return book.leaderboard().find({who}).value().player;
  }

  std::unique_ptr<Store> store = Store::open("").value();
  ResultBook book{*store};
};

TEST_F(Ratings, CountOnlyPeopleAgainstPeople) {
  enter({{.identity = {1}, .beaten = 5, .won = true}});
  enter({{{1}, "", Team{1}, 2, true}, {{2}, "", Team{1}, 2, true}});
  enter({{.identity = {1}, .beaten = 1}, {.identity = {2}}}, /*cooperative=*/true);
  enter({{.identity = {1}, .beaten = 1, .won = true}, {.identity = {2}, .came_late = true}});
  EXPECT_THAT(book.leaderboard().best(10), IsEmpty());
}

TEST_F(Ratings, LeavingIsALossEvenFromTheTeamThatWins) {
  enter({{{1}, "", Team{1}, 3, true},
         {.identity = {2}, .team = Team{1}, .left = true},
         {{3}, "", Team{2}, 1},
         {{4}, "", Team{2}, 1}});
  EXPECT_GT(points_of(player(1).rating), 1000);
  EXPECT_EQ(player(2).rating, player(3).rating);
  EXPECT_LT(points_of(player(2).rating), 1000);
  EXPECT_EQ((std::pair{player(2).matches, player(2).wins}), (std::pair{1, 0}));
}

TEST_F(Ratings, ComeBackFromTheStore) {
  for (int match = 0; match < 3; ++match) enter({{{1}, "Ada", Team::none, 1, true}, {{2}, "Bo"}});
  ResultBook later{*store};
  ASSERT_TRUE(later.load());
  const PlacedPlayer second = later.leaderboard().best(10).at(1);
  EXPECT_EQ(second.player.name, "Bo");
  EXPECT_EQ(second.player.rating, player(2).rating);
  EXPECT_EQ(later.leaderboard().find({2})->place, 2);
  EXPECT_EQ(later.enter("room", {}).id, 4);
}

TEST(Leaderboard, AFloodOfIdentitiesPushesOutNoRegular) {
  Leaderboard board;
  const std::vector<Finisher> regulars{{{0xff, 0xff, 0xff, 1}}, {{0xff, 0xff, 0xff, 2}}};
  std::ignore = board.add_match(1, regulars);
  std::ignore = board.add_match(2, regulars);
  for (std::uint8_t match = 0; match < 26; ++match) {
    std::vector<Finisher> crowd;
    crowd.reserve(4000);
    for (int i = 0; i < 4000; ++i)
      crowd.push_back({{match, static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8)}});
    std::ignore = board.add_match(3 + match, crowd);
  }
  EXPECT_LE(board.best(SIZE_MAX).size(), most_rated_players);
  EXPECT_TRUE(board.find(regulars[0].identity));
}

}  // namespace
}  // namespace fracas
