// Appearances and emotes, from one player's choice to everybody's screen.
#include <set>

#include "proto/wire.pb.h"
#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

constexpr Appearance pirate_frog{Species::frog, Dye::teal, Hat::pirate};
constexpr Appearance pink_robot{Species::robot, Dye::pink};

Appearance as_seen_by(const Peer& viewer, const Peer& subject) {
  const std::vector<Standing>& all = viewer.link().standings();
  const auto found = std::ranges::find(all, subject.link().player(), &Standing::player);
  return found == all.end() ? Appearance{} : found->appearance;
}

const std::vector<Bubble>& bubbles_of(const Peer& viewer) { return viewer.link().scene()->bubbles; }

void send_request(Peer& peer, const std::function<void(proto::Request&)>& fill) {
  proto::ClientMessage message;
  fill(*message.mutable_request());
  peer.send_message(message.SerializeAsString());
}

// Counts the messages of emotes that reach a peer, and keeps the size of the largest.
struct EmoteMessages {
  explicit EmoteMessages(Peer& peer) {
    peer.tamper = [this](const std::string& bytes) {
      proto::ServerMessage message;
      if (!message.ParseFromString(bytes) || !message.has_emotes()) return;
      ++count;
      emotes += message.emotes().emotes_size();
      largest = std::max(largest, message.emotes().emotes_size());
    };
  }

  int count = 0;
  int emotes = 0;
  int largest = 0;
};

class Expression : public testing::Test {
 protected:
  Simulation simulation{{.playlist = playlist_of(shooting_range())}};
  Peer& ada = join(simulation, {.appearance = pirate_frog});
  Peer& bo = join(simulation);
};

TEST_F(Expression, AnAppearanceReachesALaterJoinerAndTheLog) {
  simulation.run(300ms);
  EXPECT_EQ(as_seen_by(bo, ada), pirate_frog);
  EXPECT_EQ(simulation.tape.appearances.at(0).appearance, pirate_frog);
}

TEST_F(Expression, OfManyQuickChangesFewShowAndTheLastStays) {
  int changes_seen = 0;
  Appearance seen = pirate_frog;
  for (std::uint32_t code = 0; code < 40; ++code) {
    ada.link().dress(appearance_from(code % 8));
    simulation.run(50ms);
    changes_seen += std::exchange(seen, as_seen_by(bo, ada)) != as_seen_by(bo, ada) ? 1 : 0;
  }
  EXPECT_LE(changes_seen, 7);
  ada.link().dress(pink_robot);
  simulation.run(1500ms);
  EXPECT_EQ(as_seen_by(bo, ada), pink_robot);
  EXPECT_EQ(simulation.tape.appearances.at(0).appearance, pink_robot);
}

TEST_F(Expression, AChangeMadeWhileTheStreamIsDownArrivesWithTheNext) {
  ada.cut_stream();
  ada.link().dress(pink_robot);
  EXPECT_TRUE(simulation.run_until([&] { return as_seen_by(bo, ada) == pink_robot; }));
}

TEST_F(Expression, AnAppearanceOutlastsTheServer) {
  ada.link().dress(pink_robot);
  simulation.run(300ms);
  simulation.kill_server();
  simulation.tape.appearances.clear();
  simulation.start_server();
  EXPECT_TRUE(simulation.run_until(
      [&] {
        return std::ranges::count(simulation.tape.appearances, pink_robot,
                                  &ChosenAppearance::appearance) == 1;
      },
      30s));
}

TEST_F(Expression, NumbersThatMeanNothingBecomeTheDefaults) {
  send_request(ada, [](auto& request) { request.set_appearance(0xff'fe'02'80); });
  send_request(ada, [](auto& request) { request.set_emote(emote_count + 1); });
  simulation.run(300ms);
  EXPECT_EQ(as_seen_by(bo, ada), Appearance{.dye = Dye::orange});
  EXPECT_THAT(bubbles_of(bo), IsEmpty());
}

TEST_F(Expression, AServersUnknownEmotesAndPlayersAreLeftOut) {
  bo.tamper = [](std::string& bytes) {
    proto::ServerMessage message;
    if (!message.ParseFromString(bytes) || !message.has_emotes()) return;
    proto::Emotes& emotes = *message.mutable_emotes();
    emotes.set_emotes(0, 4'000'000'000);
    emotes.add_players(999);
    emotes.add_emotes(1);
    emotes.add_players(emotes.players(0));
    bytes = message.SerializeAsString();
  };
  ada.link().emote(Emote::love);
  simulation.run(300ms);
  EXPECT_THAT(bubbles_of(ada), testing::SizeIs(1));
  EXPECT_THAT(bubbles_of(bo), IsEmpty());
}

TEST_F(Expression, AnEmoteShowsToAllAndEndsEvenInAPause) {
  ada.link().emote(Emote::love);
  simulation.run(300ms);
  const auto her_heart = ElementsAre(
      AllOf(Field(&Bubble::player, ada.link().player()), Field(&Bubble::emote, Emote::love)));
  EXPECT_THAT(bubbles_of(ada), her_heart);
  EXPECT_THAT(bubbles_of(bo), her_heart);
  EXPECT_THAT(simulation.tape.emotes, ElementsAre(Emote::love));
  simulation.room().pause(true);
  simulation.run(3s);
  EXPECT_THAT(bubbles_of(bo), IsEmpty());
}

TEST_F(Expression, EmotesAreLimitedToAFewInARow) {
  for (int attempt = 0; attempt < 10; ++attempt) {
    ada.link().emote(Emote::laugh);
    simulation.run(100ms);
  }
  EXPECT_EQ(simulation.tape.emotes.size(), 4);
  EXPECT_THAT(heard_by(ada), Contains("Wait a moment before the next emote."));
}

TEST_F(Expression, AMuteSilencesEmotes) {
  simulation.room().mute(ada.identity, true);
  ada.link().emote(Emote::angry);
  simulation.run(300ms);
  EXPECT_THAT(bubbles_of(bo), IsEmpty());
  EXPECT_THAT(simulation.tape.emotes, IsEmpty());
}

TEST(Bots, EachOfEightIsAnotherSpecies) {
  Simulation simulation({.playlist = playlist_of(shooting_range()), .bots = 9});
  const Peer& ada = join(simulation);
  simulation.run(1s);
  std::set<Species> species;
  for (const Standing& standing : ada.link().standings()) {
    if (standing.controller == Controller::bot) species.insert(standing.appearance.species);
  }
  EXPECT_EQ(species.size(), species_names.size());
}

TEST(Crowd, ThatEmotesAllTheTimeCostsEachClientFewAndSmallMessages) {
  constexpr int people = 160;
  Simulation simulation({.playlist = playlist_of(shooting_range()), .max_players = people});
  for (int number = 0; number < people; ++number) simulation.add_peer({.lean = true});
  ASSERT_TRUE(simulation.run_until_joined());
  const EmoteMessages heard{simulation.peers.front()};
  for (int tick = 0; tick < 60; ++tick) {
    for (Peer& peer : simulation.peers) peer.link().emote(Emote::cool);
    simulation.run(std::chrono::duration_cast<Duration>(Ticks{1}));
  }
  EXPECT_GT(heard.emotes, people);
  EXPECT_LE(heard.count, 7);
  EXPECT_EQ(heard.largest, max_emotes_sent);
}

}  // namespace
}  // namespace fracas::netsim
