#include "server/room/called_vote.hpp"

#include <gmock/gmock.h>

#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

class CalledVotes : public testing::Test {
 protected:
  Peer& add(const char* name, std::uint8_t address, UserRole role = UserRole::none) {
    Peer& peer = simulation.add_peer({.name = name});
    peer.address.ip.bytes[0] = address;
    simulation.tape.accounts[peer.identity].role = role;
    return peer;
  }
  void settle() { simulation.run(newcomer_time + 1s); }
  void call(Peer& caller, Proposal proposal, const Peer* target = nullptr) {
    caller.link().call_vote(proposal, target ? target->link().player() : PlayerId::none);
    simulation.run(500ms);
  }
  void answer(Peer& voter, bool yes) {
    voter.link().answer_vote(yes);
    simulation.run(500ms);
  }
  static const VoteCount& seen_by(const Peer& peer) { return peer.link().bulletin().called_vote; }

  Simulation simulation{{.playlist = playlist_of(shooting_range())}};
  Peer& ada = add("Ada", 1);
  Peer& bo = add("Bo", 2);
  Peer& mallory = add("Mallory", 3);
};

TEST_F(CalledVotes, AMajorityKicksAndLeavingDoesNotDodgeIt) {
  settle();
  call(ada, Proposal::kick, &mallory);
  EXPECT_EQ(seen_by(bo).target, "Mallory");
  EXPECT_TRUE(seen_by(bo).may_answer && !seen_by(ada).may_answer);
  mallory.link().leave();
  simulation.run(1s);
  EXPECT_THAT(simulation.tape.outvoted, IsEmpty());
  answer(bo, true);
  EXPECT_THAT(simulation.tape.outvoted,
              ElementsAre(Visitor{mallory.identity, "Mallory", mallory.address.ip}));
  EXPECT_EQ(seen_by(bo).proposal, Proposal::none);
}

TEST_F(CalledVotes, FailWithoutAMajorityInTime) {
  settle();
  call(ada, Proposal::skip);
  answer(ada, true);
  simulation.run(called_vote_time);
  answer(bo, true);
  EXPECT_THAT(heard_by(bo), Contains(HasSubstr("has failed")));
  EXPECT_THAT(simulation.tape.results, IsEmpty());
}

TEST_F(CalledVotes, RestartOrSkipTheMatch) {
  settle();
  call(ada, Proposal::restart);
  answer(bo, true);
  simulation.run(pause_between_votes);
  call(bo, Proposal::skip);
  answer(mallory, true);
  const auto aborted = Field(&MatchResult::ending, MatchEnding::aborted);
  EXPECT_THAT(simulation.tape.results, ElementsAre(aborted, aborted));
}

TEST_F(CalledVotes, AnAddressAndAnIdentityHaveOneVoiceEach) {
  Peer& same_address = add("Puppet", 3);
  Peer& same_identity = add("Window", 4);
  same_identity.identity = same_address.identity;
  same_identity.restart(1);
  settle();
  call(mallory, Proposal::kick, &ada);
  answer(same_address, true);
  answer(same_identity, true);
  EXPECT_EQ(seen_by(bo).yes, 1);
  EXPECT_EQ(seen_by(bo).needed, 2);
  EXPECT_THAT(simulation.tape.outvoted, IsEmpty());
}

TEST_F(CalledVotes, NewcomersNeitherCallNorAnswer) {
  settle();
  Peer& newcomer = add("New", 4);
  simulation.run(newcomer_time - 10s);
  call(newcomer, Proposal::skip);
  EXPECT_THAT(heard_by(newcomer), Contains(HasSubstr("only just come")));
  call(mallory, Proposal::kick, &ada);
  simulation.run(15s);
  answer(newcomer, true);
  EXPECT_EQ(seen_by(bo).yes, 1);
}

TEST_F(CalledVotes, TakeAPauseThatComingBackDoesNotShorten) {
  settle();
  call(mallory, Proposal::skip);
  answer(ada, false);
  answer(bo, false);
  call(bo, Proposal::skip);
  EXPECT_THAT(heard_by(bo), Contains(HasSubstr("has just ended")));
  mallory.link().leave();
  Peer& again = add("Mallory2", 3);
  settle();
  call(again, Proposal::skip);
  EXPECT_THAT(heard_by(again), Contains(HasSubstr("called a vote lately")));
  simulation.run(pause_between_own_calls - newcomer_time);
  call(again, Proposal::skip);
  EXPECT_EQ(seen_by(ada).proposal, Proposal::skip);
}

TEST_F(CalledVotes, CannotKickAModeratorOrOneOfTwo) {
  Peer& moderator = add("Mod", 4, UserRole::moderator);
  settle();
  call(mallory, Proposal::kick, &moderator);
  EXPECT_THAT(heard_by(mallory), ElementsAre("Moderators can't be voted out."));
  moderator.link().leave();
  bo.link().leave();
  ada.link().leave();
  Peer& newcomer = add("New", 5);
  simulation.run(1s);
  call(mallory, Proposal::kick, &newcomer);
  EXPECT_THAT(heard_by(mallory), Contains(HasSubstr("Too few")));
  EXPECT_THAT(simulation.tape.outvoted, IsEmpty());
}

TEST_F(CalledVotes, EndWithTheMatchThatTheyAreAbout) {
  settle();
  call(ada, Proposal::skip);
  simulation.room().end_match();
  simulation.run(500ms);
  answer(bo, true);
  EXPECT_EQ(simulation.room().status().phase, Phase::results);
}

TEST(PlayingAlone, RestartsAtOnceInOnesOwnGame) {
  Simulation simulation({.playlist = playlist_of(built_in("descent")), .bots = 4, .local = true});
  Peer& peer = join(simulation);
  ASSERT_TRUE(simulation.run_until([&] { return !in_play(simulation.character(peer)); }, 60s));
  peer.link().call_vote(Proposal::restart);
  simulation.run(300ms);
  EXPECT_EQ(simulation.room().status().phase, Phase::playing);
  EXPECT_TRUE(in_play(simulation.character(peer)));
}

}  // namespace
}  // namespace fracas::netsim
