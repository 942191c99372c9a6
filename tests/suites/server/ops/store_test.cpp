#include "server/ops/store/store.hpp"

#include <future>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "server/ops/store/bans.hpp"
#include "server/ops/store/mutes.hpp"
#include "server/ops/store/results.hpp"
#include "server/ops/store/rooms.hpp"
#include "server/ops/store/visits.hpp"
#include "shared/platform/files.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr WallTime noon{std::chrono::seconds{1'800'000'000}};
constexpr WallTime one_o_clock = noon + std::chrono::hours{1};

IpAddress ip(std::string_view text) { return parse_ip_address(text).value(); }

class StoreFile : public testing::Test {
 protected:
  void reopen() {
    store.reset();
    store = Store::open(file).value();
  }

  Result<> run(const char* sql) {
    return store->now([&](Database& database) { return database.run_script(sql); });
  }

  std::vector<Ban> bans_at(WallTime now) const {
    return BanList::load(*store, now).value().in_force(now);
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "store.sqlite";
  std::unique_ptr<Store> store = Store::open(file).value();
};

TEST(AddressRange, HoldsExactlyItsAddresses) {
  const AddressRange range = parse_address_range("192.0.2.77/25").value();
  EXPECT_EQ(to_string(range), "192.0.2.0/25");
  EXPECT_TRUE(range.contains(ip("192.0.2.127")));
  EXPECT_TRUE(range.contains(ip("::ffff:192.0.2.0")));
  EXPECT_FALSE(range.contains(ip("192.0.2.128")));
  EXPECT_FALSE(parse_address_range("0.0.0.0/0")->contains(ip("2001:db8::1")));
  EXPECT_TRUE(parse_address_range("2001:db8::/33")->contains(ip("2001:db8:7fff::1")));
  EXPECT_FALSE(parse_address_range("2001:db8::/33")->contains(ip("2001:db8:8000::1")));
  EXPECT_FALSE(parse_address_range("192.0.2.1")->contains(ip("192.0.2.0")));
}

TEST(AddressRange, RefusesWhatIsNone) {
  for (const char* text : {"", "Ada", "12", "10.1", "010.0.0.1", "192.0.2.0/", "192.0.2.0/33",
                           "192.0.2.0/-1", "::/129", "::/8x"}) {
    EXPECT_FALSE(parse_address_range(text)) << text;
  }
}

TEST(Bans, TheLongestThatAppliesIsTold) {
  const std::vector<Ban> bans{{.identity = "aa", .reason = "short", .until = one_o_clock},
                              {.addresses = parse_address_range("192.0.2.0/24"), .reason = "long"}};
  EXPECT_EQ(refusal_under(bans, "aa", ip("192.0.2.1"), "hall", noon).value().detail, "long");
  EXPECT_EQ(refusal_under(bans, "aa", ip("::1"), "hall", noon).value().until, one_o_clock);
  EXPECT_FALSE(refusal_under(bans, "aa", ip("::1"), "hall", one_o_clock));
  EXPECT_FALSE(refusal_under(bans, "bb", ip("::1"), "hall", noon));
}

TEST_F(StoreFile, KeepsBansAsWrittenUntilTheyExpire) {
  const Ban timed{1, "Bobby'); DROP TABLE bans; --", "aa", {}, "刷屏", noon, one_o_clock};
  const Ban lasting{2, "", "", parse_address_range("2001:db8::/32"), "", noon, {}, "duel"};
  BanList bans = BanList::load(*store, noon).value();
  bans.add(timed);
  bans.add(lasting);
  reopen();
  EXPECT_THAT(bans_at(noon), ElementsAre(timed, lasting));
  EXPECT_THAT(bans_at(one_o_clock), ElementsAre(lasting));
}

TEST_F(StoreFile, ListsResultsNewestFirstWithTheBestScoreFirst) {
  const SavedResult empty{
      1, noon, "a", "1.fracaslog", {"arena", "keep", Ticks{5}, MatchEnding::abandoned}};
  SavedResult won{2,
                  noon,
                  "b",
                  "2.fracaslog",
                  {"arena", "pit", Ticks{9}, MatchEnding::decided, Verdict::won, "Bo"}};
  won.match.scores = {{"Al", {}, Team{1}, 1, 2, 3, true, true}, {"Bo", sha256("Bo"), Team{2}, 7}};
  store->later(save_result, empty);
  store->later(save_result, won);
  reopen();
  std::swap(won.match.scores[0], won.match.scores[1]);
  EXPECT_THAT(store->now(recent_results, "", 9).value(), ElementsAre(won, empty));
  EXPECT_THAT(store->now(recent_results, "", 1).value(), ElementsAre(won));
  EXPECT_THAT(store->now(recent_results, "a", 1).value(), ElementsAre(empty));
}

TEST_F(StoreFile, APlayerHasOneOwnerAndAUserMayOwnSeveral) {
  const Owner first{{sha256("Ada"), 0}, PlayerId{1}};
  const Owner second{{sha256("Ada"), 1}, PlayerId{2}};
  const Owner other{{sha256("Bo")}, PlayerId{3}};
  for (const Owner& owner : {Owner{other.key, PlayerId{1}}, first, second, other})
    store->later(save_owner, "a", owner);
  store->later(delete_owner, "a", other.player);
  reopen();
  EXPECT_THAT(store->now(saved_owners, "a").value(), ElementsAre(first, second));
  store->later(delete_room, "a");
  EXPECT_THAT(store->now(saved_owners, "a").value(), IsEmpty());
}

TEST_F(StoreFile, ForgetsAVisitAfterADay) {
  const Visit early{"a", {sha256("Ada"), "Ada", ip("192.0.2.1")}, noon};
  const Visit late{"a", {sha256("Bo"), "Bo", ip("2001:db8::1")}, one_o_clock};
  {
    RecentVisits visits{*store};
    for (const Visit& visit : {early, late}) visits.note(visit);
    visits.forget_old(noon + visit_memory);
    EXPECT_THAT(visits.all(), ElementsAre(early, late));
    visits.forget_old(one_o_clock + visit_memory);
  }
  reopen();
  RecentVisits visits{*store};
  ASSERT_TRUE(visits.load());
  EXPECT_THAT(visits.all(), ElementsAre(late));
}

TEST_F(StoreFile, RemembersHowARoomWasOrdered) {
  const Overrides settings{{"map", {"pit", "keep"}}, {"bots", {"2"}}};
  store->later(save_room, SavedRoom{"main", "x"});
  store->later(save_room, SavedRoom{"duel", "y", RoomOrder{"duel", {{"pack", {"old"}}}, "/"}});
  store->later(save_room, SavedRoom{"duel", "z", RoomOrder{"duel", settings, "/srv", "sesame"}});
  reopen();
  const auto rooms = store->now(saved_rooms).value();
  ASSERT_EQ(rooms.size(), 2);
  EXPECT_FALSE(rooms[0].order);
  EXPECT_EQ(rooms[1].content, "z");
  EXPECT_EQ(rooms[1].order.value().settings, settings);
  EXPECT_EQ(rooms[1].order.value().folder, "/srv");
  EXPECT_EQ(rooms[1].order.value().last_password, "sesame");
}

TEST_F(StoreFile, KeepsEachRoomsMutesUntilTheyAreLifted) {
  for (const char* room : {"a", "a", "b"}) store->later(save_mute, room, sha256("Ada"), true);
  store->later(save_mute, "b", sha256("Ada"), false);
  store->later(delete_room, "a");
  reopen();
  EXPECT_EQ(store->now(saved_mutes).value(), (Mutes{{"a", {sha256("Ada")}}}));
}

TEST_F(StoreFile, ThatOfTheFirstReleaseOpensWhole) {
  file = folder / "old.sqlite";
  copy_file(fixture("stores/store-0.1.0.sqlite"), file);
  reopen();
  ASSERT_TRUE(store->now(save_mute, "arena", sha256("Ada"), true));
  reopen();

  const Ban ban = bans_at(noon).at(0);
  EXPECT_EQ(ban.addresses, parse_address_range("192.0.2.0/24"));
  EXPECT_EQ(ban.reason, "spam");
  const auto rooms = store->now(saved_rooms).value();
  ASSERT_EQ(rooms.size(), 2);
  EXPECT_EQ(rooms[0].content, "arena\nmeadow");
  EXPECT_EQ(rooms[1].order.value().settings,
            (Overrides{{"max_players", {"2"}}, {"pack", {"trail"}}, {"password", {"sesame"}}}));
  EXPECT_EQ(store->now(saved_owners, "arena").value().size(), 2);
  const MatchResult match = store->now(recent_results, "", 9).value().at(0).match;
  EXPECT_EQ(match.length, Ticks{113});
  EXPECT_THAT(match.scores, ElementsAre(FinalScore{"Ada1"}, FinalScore{"Ada2"}));
  EXPECT_EQ(store->now(saved_mutes).value().size(), 1);
}

TEST_F(StoreFile, ThatOfVersionTwoOpensWhole) {
  file = folder / "old.sqlite";
  copy_file(fixture("stores/store-version-2.sqlite"), file);
  reopen();
  BanList bans = BanList::load(*store, noon).value();
  bans.add({.identity = "aa"});
  // The second ban was lifted, and its id is not given out again.
  EXPECT_THAT(bans.in_force(noon),
              ElementsAre(testing::Field(&Ban::reason, "spam"), testing::Field(&Ban::id, 3)));
  EXPECT_EQ(store->now(saved_rooms).value().at(1).order.value().last_password, "sesame");
  EXPECT_EQ(store->now(saved_owners, "arena").value().size(), 2);
  EXPECT_EQ(store->now(saved_mutes).value().at("arena").size(), 1);
  const auto results = store->now(recent_results, "", 9).value();
  ASSERT_EQ(results.size(), 2);
  EXPECT_EQ(results[0].match.scores.size(), 2);
  EXPECT_EQ(results[1].match.ending, MatchEnding::abandoned);
  EXPECT_EQ(results[1].match.verdict, Verdict::undecided);
}

TEST_F(StoreFile, ComesBackWholeWhenAnyOfItsFilesIsDeleted) {
  for (const char* suffix : {"", "-wal"}) {
    ASSERT_TRUE(store->now(save_mute, suffix, sha256("Ada"), true));
    remove(std::filesystem::path{file} += suffix);
    store->later(save_mute, suffix, sha256("Bo"), true);
    ASSERT_TRUE(store->flush());
    EXPECT_EQ(Store::open(file).value()->now(saved_mutes).value().at(suffix).size(), 2);
  }
}

TEST_F(StoreFile, LeavesAFileThatTookItsPlaceAndSaysThatItCannotSave) {
  rename(folder.write("other", "the operator's"), file);
  EXPECT_THAT(store->flush().error().message, HasSubstr("was replaced"));
  EXPECT_EQ(bytes_of(file), "the operator's");
}

TEST_F(StoreFile, TickNeverWaitsForAStuckDisk) {
  std::promise<void> stuck;
  std::promise<void> freed;
  store->later([&](Database& /*database*/) {
    stuck.set_value();
    freed.get_future().wait();
    return Result<>{};
  });
  stuck.get_future().wait();
  for (std::size_t i = 0; i < most_waiting_writes + 3; ++i) {
    store->later([](Database& /*database*/) { return Result<>{}; });
  }
  EXPECT_EQ(store->errors(), 3);
  freed.set_value();
  store.reset();
}

TEST_F(StoreFile, FailedWriteIsCountedAndTriedAgain) {
  ASSERT_TRUE(run("PRAGMA query_only = ON"));
  store->later(save_owner, "a", Owner{{sha256("Ada")}, PlayerId{1}});
  ASSERT_TRUE(eventually([&] { return store->errors() > 0; }));
  ASSERT_TRUE(run("PRAGMA query_only = OFF"));
  EXPECT_EQ(store->now(saved_owners, "a").value().size(), 1);
}

TEST_F(StoreFile, OnlyItsOwnerCanReadIt) {
  using std::filesystem::perms;
  EXPECT_EQ(status(file).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(StoreFile, RefusesTheSchemaOfALaterRelease) {
  ASSERT_TRUE(run("PRAGMA user_version = 999"));
  store.reset();
  EXPECT_THAT(Store::open(file).error().message, HasSubstr("schema version 999"));
}

TEST_F(StoreFile, LeavesADamagedFileAsItIs) {
  const std::string bytes(5000, 'x');
  const auto damaged = folder.write("damaged.sqlite", bytes);
  EXPECT_THAT(Store::open(damaged).error().message,
              HasSubstr("damaged.sqlite is damaged, or is no Fracas store; restore it"));
  EXPECT_EQ(read_file(damaged, bytes.size()), bytes);
}

}  // namespace
}  // namespace fracas
