#include "client/link/socket/identity.hpp"

#include <gmock/gmock.h>

#include "tests/support/folders.hpp"

namespace fracas {
namespace {

TEST(Identity, TwoWindowsAreTwoPlayers) {
  const ScratchFolder folder;
  const auto first = Identity::claim(folder.path(), "Ada");
  EXPECT_NE(Identity::claim(folder.path(), "Ada")->fingerprint(), first->fingerprint());
}

TEST(Identity, RestartedClientIsTheSamePlayerUnderAnyName) {
  const ScratchFolder folder;
  const Digest first = Identity::claim(folder / "new", "Ada")->fingerprint();
  EXPECT_EQ(Identity::claim(folder / "new", "Ada")->fingerprint(), first);
  EXPECT_EQ(Identity::claim(folder / "new", "Somebody else")->fingerprint(), first);
}

TEST(Identity, TwoRestartedClientsGetTheirOwnBackInAnyOrder) {
  const ScratchFolder folder;
  std::map<std::string, Digest> before;
  {
    const auto ada = Identity::claim(folder.path(), "Ada");
    before = {{"Ada", ada->fingerprint()},
              {"Bo", Identity::claim(folder.path(), "Bo")->fingerprint()}};
  }
  const auto bo = Identity::claim(folder.path(), "Bo");
  EXPECT_EQ(bo->fingerprint(), before["Bo"]);
  EXPECT_EQ(Identity::claim(folder.path(), "Ada")->fingerprint(), before["Ada"]);
}

TEST(Identity, DamagedKeyIsNamedAndNotSwappedForAnother) {
  const ScratchFolder folder;
  folder.write("1.key", "oops");
  EXPECT_THAT(Identity::claim(folder.path(), "Ada").error().message, testing::HasSubstr("1.key"));
}

}  // namespace
}  // namespace fracas
