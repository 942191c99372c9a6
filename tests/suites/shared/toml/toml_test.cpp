#include "shared/toml/toml.hpp"

#include <gmock/gmock.h>

#include "tests/support/folders.hpp"

namespace fracas {
namespace {

using testing::HasSubstr;

std::string refusal_of(const std::string& text) {
  const ScratchFolder folder;
  const auto table = read_toml(folder.write("a.toml", text));
  return table ? "accepted" : describe(table.error());
}

TEST(Toml, BomCrlfAndNoLastNewlineChangeNothing) {
  const ScratchFolder folder;
  const auto table = read_toml(folder.write("a.toml", "\xef\xbb\xbfzebra = 1\r\n\r\nant = 'x'"));
  ASSERT_TRUE(table);
  EXPECT_EQ(*table, (toml::table{{"zebra", 1}, {"ant", "x"}}));
  EXPECT_EQ(place_of(table->get("ant")->source()), (Place{folder / "a.toml", 3}));
  EXPECT_EQ(in_written_order(*table).front().first, "zebra");
}

TEST(Toml, FaultsNameTheirLine) {
  EXPECT_THAT(refusal_of("a = 1\na = 2"), HasSubstr("a.toml:2: "));
  EXPECT_THAT(refusal_of("a = 1\n\nb = 'caf\xe9'"), HasSubstr("a.toml:3: "));
  EXPECT_THAT(refusal_of(std::string("\xff\xfex\0=\0", 6)), HasSubstr("save it as UTF-8"));
}

TEST(Toml, RefusesWhatIsTooLargeOrTooDeep) {
  std::string dotted = "a";
  for (int part = 0; part < 100'000; ++part) dotted += ".a";
  EXPECT_THAT(refusal_of("\n" + dotted + " = 1"), HasSubstr(":2: this nests more than 16 deep"));
  EXPECT_THAT(refusal_of(R"(x = { b = """#""""", c = '\', "=,".)" + dotted + " = 1 }"),
              HasSubstr("nests more"));
  EXPECT_THAT(refusal_of("a = " + std::string(17, '[') + std::string(17, ']')),
              HasSubstr("nests more"));
  EXPECT_THAT(refusal_of("a = " + std::string(4000, '[')), HasSubstr(":1: "));
  EXPECT_THAT(refusal_of(std::string(max_toml_bytes + 1, '\n')), HasSubstr("the limit is"));
}

TEST(Toml, RefusesDottedKeysThatNestWithinOneAnother) {
  std::string level = "{ a";
  for (int part = 0; part < 2000; ++part) level += ".a";
  std::string text = "a = [\n";
  for (int depth = 0; depth < 120; ++depth) text += level + " = [\n";
  for (int depth = 0; depth < 120; ++depth) text += "] }\n";
  EXPECT_THAT(refusal_of(text + "]"), HasSubstr("nests more than 16 deep"));
}

TEST(Toml, DotsInCommentsTextAndNumbersAreNoKeys) {
  const std::string dots(40, '.');
  std::string numbers;
  for (int i = 0; i < 4000; ++i) numbers += "1.5, ";
  EXPECT_EQ(refusal_of(fmt::format("# it's {0}\na = \"\\\"{0}\"\nb = '''\n'{0}'''\nc = [{1}]", dots,
                                   numbers)),
            "accepted");
}

TEST(Toml, FolderIsNoEmptyTable) { EXPECT_FALSE(read_toml(ScratchFolder().path())); }

}  // namespace
}  // namespace fracas
