#include "client/view/pack_art.hpp"

#include "client/view/figure.hpp"
#include "client/view/palette.hpp"
#include "proto/pack.pb.h"

namespace fracas::view {
namespace {

Clip clip_of(const proto::Animation& animation) {
  return {.frames = {animation.frames().begin(), animation.frames().end()},
          .frame_time = std::max(1, animation.frame_time())};
}

Sheet sheet_of(const PackArt& art, const proto::Sprite& sprite) {
  const Piece image = art.image(sprite.image());
  if (image.empty()) return {};
  const Point size = image.size() * (1 / ratio_of(sprite.density()));
  return {.image = image,
          .tinted = art.image(sprite.tinted()),
          .columns = sprite.columns(),
          .rows = sprite.rows(),
          .frame_size = {size.x / sprite.columns(), size.y / sprite.rows()},
          .rotates = sprite.rotates(),
          .idle = clip_of(sprite.idle()),
          .run = clip_of(sprite.run()),
          .jump = clip_of(sprite.jump()),
          .fall = clip_of(sprite.fall()),
          .hurt = clip_of(sprite.hurt()),
          .giving_way = clip_of(sprite.giving_way()),
          .hurt_time = sprite.hurt_time()};
}

SampleId sample_named(const proto::Pack& message, const std::string& name) {
  const auto found = std::ranges::find(message.samples(), name, &proto::Sound::name);
  if (found == message.samples().end()) return std::nullopt;
  return static_cast<std::size_t>(found - message.samples().begin());
}

CommonSounds common_sounds_of(const proto::Pack& message) {
  const auto find = [&](const std::string& name) { return sample_named(message, name); };
  const proto::Cues& cues = message.sounds();
  return {find(cues.jump()),   find(cues.land()),    find(cues.spawn()), find(cues.hit()),
          find(cues.defeat()), find(cues.collect()), find(cues.blast()), find(cues.wave()),
          find(cues.win()),    find(cues.lose())};
}

sf::Color usual_colour(Role role) {
  switch (role) {
    case Role::monster:
      return {0xb0, 0x6b, 0xe0};
    case Role::item:
    case Role::prop:
    case Role::projectile:
      return palette::gold;
    case Role::player:
      return palette::paper;
    case Role::platform:
    case Role::obstacle:
      break;
  }
  return palette::muted;
}

sf::Color colour_or(std::uint32_t colour, sf::Color usual) {
  return colour == 0 ? usual : sf::Color(colour);
}

void add_objectives(PackArt& art, const proto::Pack& message) {
  for (const proto::ZoneClass& zone : message.zones()) {
    art.zones.push_back(
        {sheet_of(art, zone.sprite()),
         zone.colour() == 0 ? std::nullopt : std::optional{sf::Color(zone.colour())},
         sample_named(message, zone.sound()), zone.marked()});
  }
  for (const proto::Readout& readout : message.hud())
    art.readouts.push_back({readout.label(), static_cast<ReadoutArt::Style>(readout.style())});
  for (const proto::Banner& banner : message.banners())
    art.banners.push_back({banner.text(), sample_named(message, banner.sound()), banner.minor()});
}

}  // namespace

Piece Sheet::frame_of(const Piece& whole, int frame) const {
  const int width = whole.area.width / columns;
  const int height = whole.area.height / rows;
  return {whole.image, {frame % columns * width, frame / columns % rows * height, width, height}};
}

Piece PackArt::image(std::string_view name) const {
  const auto found = images.find(name);
  return found == images.end() ? Piece{} : found->second;
}

PackArt art_of(const Pack& pack) {
  const proto::Pack& message = *pack.message;
  PackArt art{.goal = message.goal(), .sounds = common_sounds_of(message)};
  std::size_t count = 0;
  for (const proto::Image& image : message.images()) {
    const sf::Vector2i size(sf::Vector2u(image.width(), image.height()));
    art.images.emplace(image.name(), Piece{count++, {{}, size}});
  }
  for (const proto::Kind& kind : message.kinds()) {
    const Role role = pack.kinds[art.kinds.size()].role;
    art.kinds.push_back({sheet_of(art, kind.sprite()), colour_or(kind.colour(), usual_colour(role)),
                         point_of({Fixed{kind.carried_at().x()}, Fixed{kind.carried_at().y()}}),
                         role == Role::monster ? kind.title() : ""});
  }
  for (const proto::Skill& skill : message.skills()) {
    art.skills.push_back({.held = sheet_of(art, skill.held()),
                          .flash = sheet_of(art, skill.flash()),
                          .icon = art.image(skill.icon()),
                          .sound = sample_named(message, skill.sound()),
                          .colour = colour_or(skill.colour(), palette::gold)});
  }
  add_objectives(art, message);
  constexpr double usual_character = 30;
  const Point body = size_of(pack[pack.player_kind].hitbox.bounds());
  art.grain = std::clamp(std::max(body.x, body.y) / usual_character, 0.25, 1.6);
  art.characters = fitting_for(pack, art[pack.player_kind].sprite);
  return art;
}

}  // namespace fracas::view
