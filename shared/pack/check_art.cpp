#include "shared/base/compress.hpp"
#include "shared/pack/inspection.hpp"
#include "shared/pack/limits.hpp"

namespace fracas {
namespace {

void check_image(Inspection& inspection, const proto::Image& image) {
  const std::string path = path_to("images", image.name());
  inspection.require_text(path, image.name(), max_pack_text_bytes);
  const auto fits = [](std::uint32_t side) { return side >= 1 && side <= max_image_side; };
  if (!fits(image.width()) || !fits(image.height())) {
    inspection.report(path, "it is {} x {} px, and a side must be from 1 to {}", image.width(),
                      image.height(), max_image_side);
    return;
  }
  const std::size_t size = std::size_t{4} * image.width() * image.height();
  const auto pixels = decompress(image.rgba(), size);
  if (!pixels || pixels->size() != size) inspection.report(path, "its pixels are damaged");
}

void check_sound(Inspection& inspection, const proto::Sound& sound) {
  const std::string path = path_to("samples", sound.name());
  inspection.require_text(path, sound.name(), max_pack_text_bytes);
  if (sound.sample_rate() < min_sample_rate || sound.sample_rate() > max_sample_rate) {
    inspection.report(path, "its sample rate is {} Hz, and must be from {} to {}",
                      sound.sample_rate(), min_sample_rate, max_sample_rate);
  }
  const auto samples = decompress(sound.pcm(), 2 * max_sound_samples);
  if (!samples) {
    inspection.report(path, "{}", samples.error().message);
  } else if (samples->empty() || samples->size() % 2 != 0) {
    inspection.report(path, "its samples are damaged");
  }
}

void check_frames(Inspection& inspection, const std::string& path, const proto::Sprite& sprite) {
  const int frames = sprite.columns() * sprite.rows();
  for (const Field* field : keys_of(*proto::Sprite::descriptor())) {
    if (field->message_type() != proto::Animation::descriptor()) continue;
    const auto& animation = static_cast<const proto::Animation&>(
        proto::Sprite::GetReflection()->GetMessage(sprite, field));
    for (int i = 0; i < animation.frames_size(); ++i) {
      if (animation.frames(i) < frames) continue;
      inspection.report(path_to(path_to(path, field->name()) + ".frames", i),
                        "there is no frame {}; a sheet of {} x {} has frames 0 to {}",
                        animation.frames(i), sprite.columns(), sprite.rows(), frames - 1);
    }
  }
}

void check_sprite(Inspection& inspection, const std::string& path, const proto::Sprite& sprite) {
  if (!inspection.clean(path + ".columns") || !inspection.clean(path + ".rows")) return;
  check_frames(inspection, path, sprite);
  const proto::Image* sheet = inspection.image(sprite.image());
  if (!sheet) return;
  if (std::int64_t{sheet->width()} % sprite.columns() != 0 ||
      std::int64_t{sheet->height()} % sprite.rows() != 0) {
    inspection.report(path + ".image", "{} x {} px don't divide into {} columns and {} rows",
                      sheet->width(), sheet->height(), sprite.columns(), sprite.rows());
  }
  const proto::Image* tinted = inspection.image(sprite.tinted());
  if (tinted && (tinted->width() != sheet->width() || tinted->height() != sheet->height())) {
    inspection.report(path + ".tinted", "it is {} x {} px, and must match the image's {} x {}",
                      tinted->width(), tinted->height(), sheet->width(), sheet->height());
  }
}

}  // namespace

void check_art(Inspection& inspection) {
  const proto::Pack& pack = inspection.pack();
  for (const proto::Image& image : pack.images()) {
    if (!inspection.full()) check_image(inspection, image);
  }
  for (const proto::Sound& sound : pack.samples()) {
    if (!inspection.full()) check_sound(inspection, sound);
  }
  for (const proto::Kind& kind : pack.kinds()) {
    const std::string path = path_to("kinds", kind.name());
    if (kind.has_sprite()) check_sprite(inspection, path + ".sprite", kind.sprite());
  }
  for (const proto::ZoneClass& zone : inspection.pack().zones()) {
    if (zone.has_sprite())
      check_sprite(inspection, path_to("zones", zone.name()) + ".sprite", zone.sprite());
  }
  for (const proto::Skill& skill : pack.skills()) {
    const std::string path = path_to("skills", skill.name());
    if (skill.has_held()) check_sprite(inspection, path + ".held", skill.held());
    if (skill.has_flash()) check_sprite(inspection, path + ".flash", skill.flash());
  }
}

}  // namespace fracas
