#include "client/view/figure.hpp"

#include <system_error>

#include "client/view/figure_measures.hpp"
#include "proto/pack.pb.h"
#include "shared/base/digest.hpp"
#include "shared/pack/media.hpp"
#include "shared/platform/art_file.hpp"

namespace fracas::view {
namespace {

static_assert(measures::hat_lifts.size() == species_names.size());

class OwnSheets {
 public:
  OwnSheets() {
    for (const std::string_view species : species_names) {
      const std::string name{species};
      bodies.push_back(tinted_sheet(name, measures::body, measures::heads.size()));
      portraits.push_back(
          tinted_sheet(name + "-portrait", measures::portrait, measures::portrait_heads.size()));
    }
    hats = tinted_sheet("hats", measures::hat, hat_names.size() - 1);
    portrait_hats = tinted_sheet("hats-portrait", measures::portrait_hat, hat_names.size() - 1);
    emotes = plain_sheet("emotes", measures::emote, emote_count + 1);
  }

  std::vector<std::filesystem::path> files;
  std::vector<Sheet> bodies;
  std::vector<Sheet> portraits;
  Sheet hats;
  Sheet portrait_hats;
  Sheet emotes;
  Sheet nothing;

 private:
  Sheet plain_sheet(const std::string& name, const measures::Grid& grid, std::size_t frames) {
    files.push_back(art_file("characters/" + name + ".png"));
    const sf::Vector2i size(spot_of(grid.size * grid.density));
    const int columns = static_cast<int>(frames);
    return {.image = {first_own_image + files.size() - 1, {0, 0, size.x * columns, size.y}},
            .columns = columns,
            .frame_size = grid.size};
  }

  Sheet tinted_sheet(const std::string& name, const measures::Grid& grid, std::size_t frames) {
    Sheet sheet = plain_sheet(name, grid, frames);
    sheet.tinted = plain_sheet(name + "-tint", grid, frames).image;
    return sheet;
  }
};

const OwnSheets& own_sheets() {
  static const OwnSheets sheets;
  return sheets;
}

bool are_own_sheets_installed() {
  std::error_code unreadable;
  return std::ranges::all_of(own_sheets().files,
                             [&](const auto& file) { return exists(file, unreadable); });
}

// By a way in the world, as the placement scales, mirrors and turns it.
Placement moved(Placement placement, Point by) {
  const Point scaled{by.x * placement.scale.x, by.y * placement.scale.y};
  const Point across = heading(placement.radians);
  placement.centre += spot_of(across * scaled.x + Point{-across.y, across.x} * scaled.y);
  return placement;
}

Figure dressed(const Sheet& body, const Sheet& hats, const Appearance& appearance,
               const measures::Head& head, const Placement& origin) {
  const double lift = measures::hat_lifts[index_of(appearance.species)];
  Placement hat = moved(origin, head.hat);
  hat.scale = spot_of({origin.scale.x / head.stretch, origin.scale.y * head.stretch});
  hat.radians += origin.scale.x < 0 ? -head.radians : head.radians;
  hat.frame = static_cast<int>(appearance.hat) - 1;
  return {{{&body, moved(origin, {0, measures::body.centre})},
           {appearance.hat == Hat::none ? &own_sheets().nothing : &hats, moved(hat, {0, -lift})}}};
}

}  // namespace

std::optional<Fitting> fitting_for(const Pack& pack, const Sheet& sheet) {
  if (sheet.empty() || sheet.rotates || sheet.rows != 1 ||
      sheet.columns != std::ssize(measures::heads) || !are_own_sheets_installed()) {
    return std::nullopt;
  }
  const std::string digest =
      to_hex(sha256(unpack_image(pack.message->images(static_cast<int>(sheet.image.image)))));
  for (const auto& [known, fitting] : measures::plain_foxes) {
    if (known == digest)
      return Fitting{fitting.origin * sheet.frame_size.y, fitting.size * sheet.frame_size.y};
  }
  return std::nullopt;
}

Figure figure_of(const Appearance& appearance, const Fitting& fitting, const Placement& fox) {
  Placement origin = moved(fox, fitting.origin);
  origin.scale *= static_cast<float>(fitting.size);
  return dressed(own_sheets().bodies[index_of(appearance.species)], own_sheets().hats, appearance,
                 measures::heads[static_cast<std::size_t>(fox.frame) % measures::heads.size()],
                 origin);
}

Figure portrait_of(const sf::FloatRect& area, const Appearance& appearance, sf::Color colour,
                   Pose pose) {
  constexpr float side = 58;
  constexpr float soles = 16.5F;
  const float scale = std::min(area.width, area.height) / side;
  return dressed(own_sheets().portraits[index_of(appearance.species)], own_sheets().portrait_hats,
                 appearance, measures::portrait_heads[index_of(pose)],
                 {.centre = {centre_of(area).x, area.top + area.height - soles * scale},
                  .scale = {scale, scale},
                  .frame = static_cast<int>(pose),
                  .tint = colour});
}

Cutout cutout_of(Emote emote, Spot centre, float size) {
  const auto scale = static_cast<float>(size / measures::emote.size.x);
  return {&own_sheets().emotes,
          {.centre = centre, .scale = {scale, scale}, .frame = static_cast<int>(emote)}};
}

const std::filesystem::path& file_of_own_image(std::size_t image) {
  return own_sheets().files[image - first_own_image];
}

}  // namespace fracas::view
