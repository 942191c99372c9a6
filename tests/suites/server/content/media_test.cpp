#include "shared/pack/media.hpp"

#include <cmath>

#include <sndfile.h>
#include <stb_image_write.h>

#include "tests/suites/server/content/workshop.hpp"

namespace fracas {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// 8 x 8 px of one orange, as `write(file, pixels)` encodes them.
std::string orange_image(const auto& write) {
  std::string file;
  write(&file, repeated("\xf0\x80\x10", 64).data());
  return file;
}

std::string orange_jpeg() {
  return orange_image([](void* file, const void* pixels) {
    stbi_write_jpg_to_func(append_to_string, file, 8, 8, 3, pixels, 100);
  });
}

TEST(Media, ImagesAndSoundsTravelDecodedAndWithoutTheRestOfTheirFiles) {
  const Workshop shop;
  shop.write("mod/private folder/tiles.png", png_of(2, 1) + "a secret after the pixels");
  shop.write("mod/jump.wav", wav_of({100, 300, -32768, -32768, 32767, 32767}));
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

TEST(Media, JpegGifAndBmpGiveTheirPixels) {
  using namespace std::string_literals;
  const std::string gif =
      "GIF89a\1\0\1\0\x80\0\0\xf0\x80\x10\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;"s;
  const std::string bmp = orange_image([](void* file, const void* pixels) {
    stbi_write_bmp_to_func(append_to_string, file, 8, 8, 3, pixels);
  });
  const Workshop shop;
  for (const std::string& file : {orange_jpeg(), gif, bmp}) {
    shop.write("mod/picture", file);
    const std::string rgba = unpack_image(shop.extended("picture = 'picture'")->message->images(0));
    for (std::size_t channel = 0; const int level : {0xf0, 0x80, 0x10, 0xff}) {
      EXPECT_NEAR(static_cast<unsigned char>(rgba[rgba.size() - 4 + channel++]), level, 2)
          << file.substr(0, 2);
    }
  }
}

TEST(Media, OggAndFlacGiveTheirSamples) {
  std::vector<std::int16_t> tone(4000);
  for (std::size_t at = 0; at < tone.size(); ++at) {
    tone[at] = static_cast<std::int16_t>(10'000 * std::sin(static_cast<double>(at) / 8));
  }
  const Workshop shop;
  for (const auto& [format, tolerance] : {std::pair{SF_FORMAT_FLAC + int{SF_FORMAT_PCM_16}, 0},
                                          {SF_FORMAT_OGG + int{SF_FORMAT_VORBIS}, 1000}}) {
    SF_INFO info{.samplerate = 22'050, .channels = 1, .format = format};
    SNDFILE* file = sf_open(shop.write("mod/tone", "").c_str(), SFM_WRITE, &info);
    ASSERT_EQ(sf_write_short(file, tone.data(), std::ssize(tone)), std::ssize(tone));
    sf_close(file);
    const SharedPack pack = shop.extended("sounds.win = 'tone'");
    const std::vector<std::int16_t> samples = unpack_sound(pack->message->samples(0));
    EXPECT_EQ(pack->message->samples(0).sample_rate(), 22'050);
    ASSERT_EQ(samples.size(), tone.size());
    for (std::size_t at = 1000; at < 3000; ++at) ASSERT_NEAR(samples[at], tone[at], tolerance);
  }
}

TEST(Media, ImageThatLacksItsPixelsShowsNothingOfTheServersMemory) {
  const Workshop shop;
  const std::string jpeg = orange_jpeg();
  shop.write("base/tiles.png", jpeg.substr(0, jpeg.find("\xff\xda")) + "\xff\xd9");
  // The C library fills new memory with what this says, and the output has the pack's digest.
  const auto checked_with = [&](int filling) {
    return shop.checked({fmt::format(
        "GLIBC_TUNABLES=glibc.malloc.perturb={}:glibc.malloc.tcache_count=0", filling)});
  };
  const Finished first = checked_with(1);
  EXPECT_THAT(first.output + first.errors,
              testing::AnyOf(HasSubstr("SHA-256"), HasSubstr("damaged")));
  EXPECT_EQ(first.output, checked_with(100).output);
}

TEST(Media, JpegOfEndlessScansIsRefused) {
  const Workshop shop;
  const std::string jpeg = orange_jpeg();
  const std::size_t start = jpeg.find("\xff\xda");
  const std::string scan = jpeg.substr(start, jpeg.size() - 2 - start);
  shop.write("base/tiles.png", jpeg.substr(0, start) + repeated(scan, 256) + "\xff\xd9");
  EXPECT_THAT(shop.faults("base"), IsEmpty());
  shop.write("base/tiles.png", jpeg.substr(0, start) + repeated(scan, 257) + "\xff\xd9");
  EXPECT_THAT(shop.faults("base"), ElementsAre(HasSubstr("limit of 256 scans")));
}

TEST(Media, LooseMapReadsFromItsProjectButNotFromAllOfTheHomeFolder) {
  const Workshop shop;
  shop.write("user/pictures/photo.png", png_of(16, 16));
  const auto map = shop.write(
      "user/downloads/gift.tmx",
      tmx_with(fmt::format("<imagelayer><image source='../pictures/photo.png'/></imagelayer>{}",
                           spawn_layer)));
  const auto checked_with_home = [&](const std::filesystem::path& home) {
    return run_program(
        {built_program("fracas-server"), "check", "--pack", shop / "base", "--map", map},
        {"HOME=" + home.string()});
  };
  EXPECT_EQ(checked_with_home(shop.path()).status, 0);
  const Finished refused = checked_with_home(shop / "user");
  EXPECT_THAT(refused.output + refused.errors,
              HasSubstr("photo.png lies outside the pack's folder"));
}

TEST(Media, OtherFilesDontPassForImagesOrSounds) {
  const Workshop shop;
  shop.write("mod/key.png",
             std::string("\0\0\3\0\0\0\0\0\0\0\0\0\4\0\1\0\x08\0", 18) + "key!");  // a valid TGA
  shop.write("mod/key.au", std::string(4000, 'k'));
  shop.write("mod/cut.png", png_of(8, 8).substr(0, 60));
  shop.write("mod/cut.wav", wav_of({1, 2}).substr(0, 20));
  shop.write("mod/mute.wav", wav_of({}));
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
  EXPECT_THAT(Workshop().faults_of("picture = '../Base/tiles.png'"),
              ElementsAre(HasSubstr(R"(the nearest name there is "base")")));
}

}  // namespace
}  // namespace fracas
