#include "shared/pack/media.hpp"

#include "tests/server/content/workshop.hpp"

namespace fracas {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::string stereo_wav(const std::vector<std::int16_t>& samples) {
  const auto size = static_cast<std::uint32_t>(2 * samples.size());
  const auto word = [](std::uint32_t value) {
    return std::string(reinterpret_cast<const char*>(&value), 4);
  };
  return "RIFF" + word(36 + size) + "WAVEfmt " + word(16) + word(0x20001) + word(8000) +
         word(32000) + word(0x100004) + "data" + word(size) +
         std::string(reinterpret_cast<const char*>(samples.data()), size);
}

TEST(Media, ImagesAndSoundsTravelDecodedAndWithoutTheRestOfTheirFiles) {
  const Workshop shop;
  shop.write("mod/private folder/tiles.png", png_of(2, 1) + "a secret after the pixels");
  shop.write("mod/jump.wav", stereo_wav({100, 300, -32768, -32768, 32767, 32767}));
  const SharedPack pack = shop.extended(R"(picture = 'private folder\tiles.png'
    sounds = { jump = "jump.wav", land = "./jump.wav" })");
  const proto::Pack& message = *pack->message;
  ASSERT_EQ(message.images_size(), 2);
  EXPECT_EQ(unpack_image(message.images(0)), std::string("\0\0\0\xff\1\0\0\xff", 8));
  EXPECT_NE(message.picture(), message.kinds(1).sprite().image());
  ASSERT_EQ(message.samples_size(), 1);
  EXPECT_EQ(message.samples(0).sample_rate(), 8000);
  EXPECT_THAT(unpack_sound(message.samples(0)), ElementsAre(200, -32768, 32767));
  EXPECT_THAT(pack->bytes, testing::Not(testing::AnyOf(HasSubstr("secret"), HasSubstr("private"))));
}

TEST(Media, OtherFilesDontPassForImagesOrSounds) {
  const Workshop shop;
  shop.write("mod/key.png",
             std::string("\0\0\3\0\0\0\0\0\0\0\0\0\4\0\1\0\x08\0", 18) + "key!");  // a valid TGA
  shop.write("mod/key.au", std::string(4000, 'k'));
  shop.write("mod/cut.png", png_of(8, 8).substr(0, 60));
  shop.write("mod/cut.wav", stereo_wav({1, 2}).substr(0, 20));
  shop.write("mod/mute.wav", stereo_wav({}));
  EXPECT_THAT(shop.faults_of("picture = 'key.png'"), ElementsAre(HasSubstr("is not a PNG")));
  EXPECT_THAT(shop.faults_of("picture = 'cut.png'"), ElementsAre(HasSubstr("is damaged")));
  EXPECT_THAT(shop.faults_of("picture = '.'"), ElementsAre(HasSubstr("can't read")));
  EXPECT_THAT(shop.faults_of("sounds.win = 'key.au'"), ElementsAre(HasSubstr("is not a WAV")));
  EXPECT_THAT(shop.faults_of("sounds.win = 'cut.wav'"), ElementsAre(HasSubstr("is damaged")));
  EXPECT_THAT(shop.faults_of("sounds.win = 'mute.wav'"), ElementsAre(HasSubstr("samples")));
}

TEST(Media, PackCantReachOutOfItsFolderByPathLinkOrMap) {
  const Workshop shop;
  const std::string photo = shop.write("mod-photos/photo.png", png_of(16, 16));
  std::filesystem::create_symlink(photo, shop / "base/link.png");
  for (const std::string& path :
       {photo, std::string("../mod-photos/photo.png"), std::string("../base/link.png")}) {
    EXPECT_THAT(shop.faults_of(fmt::format("picture = '{}'", path)),
                ElementsAre(HasSubstr("outside the pack's folder")));
  }
  EXPECT_THAT(
      shop.faults_of_map(tmx_with(
          fmt::format("<imagelayer><image source='{}'/></imagelayer>{}", photo, spawn_layer))),
      ElementsAre(AllOf(StartsWith("base/field.tmx:2: "), HasSubstr("outside the pack's folder"))));
}

TEST(Media, ImagePastTheLimitIsRefusedByItsSize) {
  const Workshop shop;
  shop.write("mod/widest.png", png_of(4096, 1));
  shop.write("mod/wider.png", png_of(4097, 1));
  EXPECT_THAT(shop.faults_of("picture = 'widest.png'"), IsEmpty());
  EXPECT_THAT(shop.faults_of("picture = 'wider.png'"),
              ElementsAre(HasSubstr("4097 x 1 px, and the limit is 4096")));
}

TEST(Media, NameInAnotherLetterCaseGetsTheRightOne) {
  EXPECT_THAT(Workshop().faults_of("picture = '../base/Tiles.PNG'"),
              ElementsAre(HasSubstr(R"(the nearest name there is "tiles.png")")));
}

}  // namespace
}  // namespace fracas
