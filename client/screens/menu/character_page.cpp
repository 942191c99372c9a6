#include "client/screens/menu/character_page.hpp"

#include <cctype>
#include <random>

#include "client/screens/client.hpp"
#include "client/screens/gui/panels.hpp"
#include "client/screens/gui/portrait.hpp"

namespace fracas::screens {
namespace {

constexpr float preview_width = 270;

std::string capitalised(std::string_view name) {
  std::string title{name};
  title.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(title.front())));
  return title;
}

// A line of tiles, one for each name. `show` draws what is on one.
template <typename Part>
void choose(std::string_view heading, std::span<const std::string_view> names, float aspect,
            Part& part, const auto& show) {
  write_in(blank(0, 22), fmt::format("{}: {}", heading, capitalised(names[index_of(part)])),
           {.colour = palette::muted});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(5, 14));
  const float width = share_of_line(static_cast<int>(names.size()));
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (place > 0) ImGui::SameLine();
    const auto offered = static_cast<Part>(place);
    const Hotspot tile = hotspot(names[place], width, width * aspect);
    if (std::is_same_v<Part, Species> && offered == part) ImGui::SetItemDefaultFocus();
    if (tile.pressed) part = offered;
    fill(tile.area, offered == part ? palette::gold : theme::raised);
    show(tile.area.grown(-dp(4)), offered);
    if (tile.lit) outline(tile.area.grown(dp(1)), palette::paper);
  }
  ImGui::PopStyleVar();
}

template <typename Part>
void choose_by_chance(Part& part, std::size_t first, std::size_t count) {
  std::random_device chance;
  part = static_cast<Part>(std::uniform_int_distribution<std::size_t>{first, count - 1}(chance));
}

void draw_choices(Client& client, PlayerId player, Appearance& chosen) {
  const auto portray = [&](Rect area, Appearance appearance) {
    draw_portrait(client, area, appearance, player_colour(player, Team::none, chosen.dye),
                  Pose::idle);
  };
  choose("Character", species_names, 1.1F, chosen.species, [&](Rect area, Species species) {
    portray({{area.min.x - dp(6), area.min.y - dp(12)}, {area.max.x + dp(8), area.max.y - dp(3)}},
            {.species = species});
  });
  choose("Colour", dye_names, 1, chosen.dye, [&](Rect area, Dye dye) {
    fill(area, dye == Dye::any ? theme::well : player_colour(player, Team::none, dye), 7);
    if (dye == Dye::any) write_in(area, "?", {.align = Align::centre});
  });
  choose("Hat", hat_names, 1.2F, chosen.hat, [&](Rect area, Hat hat) {
    portray({{area.min.x - dp(4), area.min.y}, {area.max.x + dp(5), area.max.y}},
            {.species = chosen.species, .hat = hat});
  });
}

}  // namespace

bool draw_character_page(Client& client, PlayerId player) {
  const Dialog dialog{"Your character", 1000};
  Appearance chosen = client.settings->appearance;
  const float width = std::min(preview_width, width_left() * 0.3F);
  const Rect preview = blank(width, width * 1.32F);
  ImGui::SameLine(0, dp(22));
  ImGui::BeginGroup();
  draw_choices(client, player, chosen);
  paragraph("In a team you wear its colour. Some modes have a costume.", small_print);
  ImGui::EndGroup();

  const bool done = button("Done", {.width = width});
  const bool cheers = ImGui::IsItemHovered();
  ImGui::SameLine(0, dp(22));
  if (button("Surprise me", {.width = 220})) {
    choose_by_chance(chosen.species, 0, species_names.size());
    choose_by_chance(chosen.dye, 1, dye_names.size());
    choose_by_chance(chosen.hat, 0, hat_names.size());
  }

  const sf::Color colour = player_colour(player, Team::none, chosen.dye);
  fill(preview, mixed(theme::raised, colour, 0.22F), 14);
  draw_portrait(client, preview.band(0.04F, 0.82F), chosen, colour,
                cheers ? Pose::cheer : Pose::idle);
  write_in(preview.band(0.85F, 0.97F).grown(-dp(4)), client.player_name(),
           {.align = Align::centre, .shadow = true});
  if (chosen != client.settings->appearance)
    client.settings.change([&](Settings& settings) { settings.appearance = chosen; });
  return !done;
}

}  // namespace fracas::screens
