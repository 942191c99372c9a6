#include <gmock/gmock.h>
#include <sys/stat.h>

#include "shared/base/compress.hpp"
#include "shared/base/digest.hpp"
#include "shared/base/fault.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"
#include "tests/support/folders.hpp"

namespace fracas {
namespace {

using testing::HasSubstr;

TEST(Compress, GivesBackWhatWentInUpToTheLimit) {
  const std::string bytes(10'000, 'x');
  const std::string frame = compress(bytes, 3);
  EXPECT_EQ(decompress(frame, 10'000).value(), bytes);
  EXPECT_THAT(decompress(frame, 9'999).error().message, HasSubstr("the limit is 9999"));
  EXPECT_FALSE(decompress(frame.substr(0, frame.size() - 1), 10'000));
  EXPECT_FALSE(decompress("", 10'000));
}

TEST(Digest, MatchesThePublishedVector) {
  EXPECT_EQ(to_hex(sha256("abc")),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Files, ASecretIsForItsOwnerOnly) {
  const ScratchFolder folder;
  ASSERT_TRUE(write_file(folder / "new/key", "secret", Readers::owner));
  using std::filesystem::perms;
  EXPECT_EQ(status(folder / "new/key").permissions(), perms::owner_read | perms::owner_write);
  EXPECT_EQ(read_file(folder / "new/key", 6).value(), "secret");
}

TEST(Files, WritingShowsAFileToNobodyWhoCouldNotSeeIt) {
  const ScratchFolder folder;
  const auto mode_after_writing = [&](const char* name) {
    EXPECT_TRUE(write_file(folder / name, "text"));
    return static_cast<int>(status(folder / name).permissions());
  };
  permissions(folder.write("old", ""), std::filesystem::perms{0604});
  const mode_t usual = umask(027);
  EXPECT_EQ(mode_after_writing("new"), 0640);
  EXPECT_EQ(mode_after_writing("old"), 0604);
  umask(usual);
}

TEST(Files, WritingGoesThroughALinkAndReplacesNoPipe) {
  const ScratchFolder folder;
  create_symlink(folder.write("real", "old"), folder / "link");
  ASSERT_TRUE(write_file(folder / "link", "new"));
  EXPECT_TRUE(is_symlink(folder / "link"));
  EXPECT_EQ(read_file(folder / "real", 9).value(), "new");

  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(write_file(folder / "pipe", "x").error().message, HasSubstr("not a regular file"));
  EXPECT_TRUE(is_fifo(folder / "pipe"));
}

TEST(Files, ReadingNamesWhatIsWrong) {
  const ScratchFolder folder;
  EXPECT_THAT(read_file(folder / "gone", 9).error().message, HasSubstr("No such file"));
  EXPECT_THAT(read_file(folder.path(), 9).error().message, HasSubstr("Is a directory"));
  EXPECT_THAT(read_file(folder.write("big", "0123456789"), 9).error().message,
              HasSubstr("the limit is 9"));
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_FALSE(read_file(folder / "pipe", 9));
}

TEST(Text, PrintableKeepsScriptsAndEscapesWhatSteersATerminal) {
  EXPECT_EQ(printable("藍寶 Жук"), "藍寶 Жук");
  EXPECT_EQ(printable("a\n\x1b[2J\xff"), "a\\u000a\\u001b[2J\\xff");
  EXPECT_EQ(printable(std::string{'\xe2', '\x80', '\xae'}), "\\u202e");
}

TEST(Text, NearestWordIgnoresLetterCase) {
  const std::vector<std::string> known{"ghost", "pumpkin", "bat"};
  EXPECT_EQ(nearest_word("PUMKIN", known), "pumpkin");
  EXPECT_EQ(nearest_word("bat", {}), "");
}

TEST(Text, OnlyANearWordIsSuggestedAndElseAllAreListed) {
  const std::vector<std::string> known{"bind", "port", "role"};
  EXPECT_EQ(unknown_word("key", "motd", known),
            R"(unknown key "motd"; the choices are bind, port, role)");
  EXPECT_EQ(nearest_word("ammo", known), "");
  EXPECT_EQ(nearest_word("prot", known), "port");
}

}  // namespace
}  // namespace fracas
