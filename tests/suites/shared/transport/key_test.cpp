#include "shared/transport/key.hpp"

#include <gmock/gmock.h>

#include "tests/support/folders.hpp"

namespace fracas {
namespace {

TEST(Key, IsMadeOnceAndOnlyItsOwnerCanReadIt) {
  using std::filesystem::perms;
  const ScratchFolder folder;
  const auto file = folder / "new/server.key";
  const Digest first = Key::load_or_create(file)->fingerprint();
  EXPECT_EQ(Key::load_or_create(file)->fingerprint(), first);
  EXPECT_NE(Key::load_or_create(folder / "other.key")->fingerprint(), first);
  EXPECT_EQ(std::filesystem::status(file).permissions(), perms::owner_read | perms::owner_write);
}

TEST(Key, SurvivesAnEditorThatAddsABomAndCarriageReturns) {
  const ScratchFolder folder;
  const Digest fingerprint = Key::load_or_create(folder / "a.key")->fingerprint();
  const std::string original = bytes_of(folder / "a.key");
  std::string edited = "\xef\xbb\xbf";
  for (const char letter : original) edited += letter == '\n' ? "\r\n" : std::string{letter};
  EXPECT_EQ(Key::load_or_create(folder.write("b.key", edited)).value().fingerprint(), fingerprint);
}

TEST(Key, DamagedFileIsNamedAndLeftAsItIs) {
  const ScratchFolder folder;
  for (const std::string content : {"", "-----BEGIN PRIVATE KEY-----\nMC4CAQAw"}) {
    const auto file = folder.write("server.key", content);
    EXPECT_THAT(Key::load_or_create(file).error().message, testing::HasSubstr(file.string()));
    EXPECT_EQ(bytes_of(file), content);
  }
}

}  // namespace
}  // namespace fracas
