#include "client/connection/pack_store.hpp"

#include <gtest/gtest.h>

#include "server/content/packs.hpp"
#include "tests/support/folders.hpp"

namespace fracas {
namespace {

SharedPack built_in(const std::string& name) { return open_pack({name}).value().pack; }

TEST(PackStore, KeepsAPackForTheNextRunAndSharesOneCopy) {
  const ScratchFolder folder;
  const SharedPack pack = built_in("invaders");
  EXPECT_FALSE(PackStore{folder / "packs"}.find(pack->digest));
  PackStore{folder / "packs"}.keep(pack);

  PackStore store{folder / "packs"};
  const SharedPack found = store.find(pack->digest);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->bytes, pack->bytes);
  EXPECT_EQ(store.find(pack->digest), found);
}

TEST(PackStore, FileThatIsCutShortOrIsAnotherPackCountsAsMissing) {
  const ScratchFolder folder;
  const SharedPack pack = built_in("invaders");
  for (const std::string& bytes : {pack->bytes.substr(0, 1000), built_in("descent")->bytes}) {
    folder.write(to_hex(pack->digest) + ".fracaspack", bytes);
    EXPECT_FALSE(PackStore{folder.path()}.find(pack->digest));
  }
}

TEST(PackStore, MakesRoomByRemovingTheOldestPackAndNothingElse) {
  const ScratchFolder folder;
  const SharedPack pack = built_in("invaders");
  const auto stranger = folder.write("notes.txt", "mine");
  const auto old = folder.write("old.fracaspack", "old");
  for (const auto& file : {stranger, old})
    last_write_time(file, last_write_time(file) - std::chrono::hours{1});
  PackStore{folder.path(), pack->bytes.size()}.keep(pack);
  EXPECT_FALSE(exists(old));
  EXPECT_TRUE(exists(stranger));
  EXPECT_TRUE(PackStore{folder.path()}.find(pack->digest));
}

}  // namespace
}  // namespace fracas
