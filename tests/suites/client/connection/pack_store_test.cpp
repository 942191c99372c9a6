#include "client/connection/pack_store.hpp"

#include <gtest/gtest.h>

#include "server/content/packs.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/pack/load.hpp"
#include "shared/platform/folders.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/must.hpp"

namespace fracas {
namespace {

const Digest offered = sha256("a manifest");

SharedPack built_in(const std::string& name) { return open_pack({name}).value().pack; }

TEST(PackStore, KeepsAPackForTheNextRunAndSharesOneCopy) {
  const ScratchFolder folder;
  const SharedPack pack = built_in("invaders");
  EXPECT_FALSE(PackStore{folder / "packs"}.find(offered));
  PackStore{folder / "packs"}.keep(offered, pack);

  PackStore store{folder / "packs"};
  const SharedPack found = store.find(offered);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->bytes, pack->bytes);
  EXPECT_EQ(store.find(offered), found);
}

TEST(PackStore, FileThatIsCutShortOrIsAnotherPackCountsAsMissing) {
  const ScratchFolder folder;
  const SharedPack pack = built_in("invaders");
  const std::string name = to_hex(offered) + ".fracaspack";
  PackStore{folder.path()}.keep(offered, pack);
  PackStore{folder.path()}.keep(Digest{}, built_in("descent"));
  const std::string whole = bytes_of(folder / name);
  for (const std::string& bytes : {whole.substr(0, 10), whole.substr(0, 1000),
                                   bytes_of(folder / (to_hex(Digest{}) + ".fracaspack"))}) {
    folder.write(name, bytes);
    EXPECT_FALSE(PackStore{folder.path()}.find(offered));
  }
}

TEST(PackStore, MakesRoomByRemovingTheOldestPackAndNothingElse) {
  const ScratchFolder folder;
  const SharedPack pack = built_in("invaders");
  const auto stranger = folder.write("notes.txt", "mine");
  const auto old = folder.write("old.fracaspack", std::string(100, 'o'));
  for (const auto& file : {stranger, old})
    last_write_time(file, last_write_time(file) - std::chrono::hours{1});
  PackStore{folder.path(), pack->bytes.size() + 100}.keep(offered, pack);
  EXPECT_FALSE(exists(old));
  EXPECT_TRUE(exists(stranger));
  EXPECT_TRUE(PackStore{folder.path()}.find(offered));
}

// As a client would. It counts the bytes that it takes from the server.
SharedPack fetch(const Pack& pack, PackCache& cache, std::size_t& bytes) {
  const Manifest manifest = manifest_of(pack);
  auto assembly =
      must(PackAssembly::open(manifest.bytes, std::bind_front(&PackCache::find_asset, &cache)));
  bytes = manifest.bytes.size() + assembly.bytes_lacking();
  while (const auto range = assembly.wanted())
    must(assembly.take(
        std::string_view{pack.bytes}.substr(range->first, range->end - range->first)));
  return must(load_pack(assembly.finish()));
}

// At 256 kbit/s, that is a second.
constexpr std::size_t few_bytes = 32'000;

TEST(PackStore, NoAssetOfABuiltInPackIsFetched) {
  PackStore store{std::nullopt};
  for (const BuiltInPack& listed : built_in_packs()) {
    const SharedPack pack = built_in(listed.name);
    std::size_t bytes = 0;
    EXPECT_EQ(fetch(*pack, store, bytes)->digest, pack->digest) << listed.name;
    EXPECT_EQ(bytes, manifest_of(*pack).bytes.size()) << listed.name;
    EXPECT_LT(bytes, few_bytes) << listed.name;
  }
}

TEST(PackStore, AHouseRuleCostsOnlyItsOwnAssets) {
  const ScratchFolder folder;
  // No built-in file has these bytes.
  const std::string sound = bytes_of(built_in_packs_folder() / "arena/sounds/hit.wav") + "mine";
  folder.write("mine.wav", sound);
  folder.write("pack.toml", "extends = 'arena'\n[sounds]\nhit = 'mine.wav'\n");
  const SharedPack pack = open_pack({folder.path().string()}).value().pack;
  PackStore store{std::nullopt};
  std::size_t bytes = 0;
  EXPECT_EQ(fetch(*pack, store, bytes)->digest, pack->digest);
  EXPECT_GT(bytes, manifest_of(*pack).bytes.size());
  EXPECT_LT(bytes, manifest_of(*pack).bytes.size() + sound.size());
}

TEST(PackAssembly, RefusesAnAssetThatIsNotTheOneInTheManifest) {
  const SharedPack pack = built_in("invaders");
  auto assembly = must(PackAssembly::open(manifest_of(*pack).bytes, [](auto&&...) { return ""; }));
  const ByteRange range = assembly.wanted().value();
  std::string bytes = pack->bytes.substr(range.first, range.end - range.first);
  bytes.back() ^= 1;
  EXPECT_FALSE(assembly.take(bytes));
}

}  // namespace
}  // namespace fracas
