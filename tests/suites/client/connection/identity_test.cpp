#include "client/connection/identity.hpp"

#include <gmock/gmock.h>

#include "tests/support/folders.hpp"

namespace fracas {
namespace {

TEST(Identity, TwoWindowsAreTwoPlayersOfOneUser) {
  const ScratchFolder folder;
  const auto first = Identity::claim(folder.path(), "Ada");
  const auto second = Identity::claim(folder.path(), "Ada");
  EXPECT_EQ(second->fingerprint(), first->fingerprint());
  EXPECT_NE(second->window(), first->window());
}

TEST(Identity, RestartedClientIsTheSamePlayerUnderAnyName) {
  const ScratchFolder folder;
  const Digest first = Identity::claim(folder / "new", "Ada")->fingerprint();
  EXPECT_EQ(Identity::claim(folder / "new", "Ada")->fingerprint(), first);
  EXPECT_EQ(Identity::claim(folder / "new", "Somebody else")->fingerprint(), first);
}

TEST(Identity, TwoRestartedClientsGetTheirOwnBackInAnyOrder) {
  const ScratchFolder folder;
  std::map<std::string, std::uint32_t> before;
  {
    const auto ada = Identity::claim(folder.path(), "Ada");
    before = {{"Ada", ada->window()}, {"Bo", Identity::claim(folder.path(), "Bo")->window()}};
  }
  const auto bo = Identity::claim(folder.path(), "Bo");
  EXPECT_EQ(bo->window(), before["Bo"]);
  EXPECT_EQ(Identity::claim(folder.path(), "Ada")->window(), before["Ada"]);
}

TEST(Identity, DamagedKeyIsNamedAndNotSwappedForAnother) {
  const ScratchFolder folder;
  folder.write("1.key", "oops");
  EXPECT_THAT(Identity::claim(folder.path(), "Ada").error().message, testing::HasSubstr("1.key"));
}

}  // namespace
}  // namespace fracas
