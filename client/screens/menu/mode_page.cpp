#include "client/screens/menu/mode_page.hpp"

#include <algorithm>

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/match_screen.hpp"
#include "client/screens/match/party.hpp"
#include "shared/base/fault.hpp"
#include "shared/base/numbers.hpp"
#include "shared/base/plural.hpp"

namespace fracas::screens {
namespace {

constexpr float card_title_height = 42;
constexpr float summary_height = 26;

std::optional<std::uint16_t> read_port(const std::string& text) {
  const auto port = parse_number<std::uint16_t>(text);
  return port == 0 ? std::nullopt : port;
}

template <typename Listed>
std::string complaint_unless_among(const std::vector<Listed>& list, std::string_view what,
                                   const std::string& name) {
  std::vector<std::string> names(list.size());
  std::ranges::transform(list, names.begin(), &Listed::name);
  if (std::ranges::count(names, name) > 0) return "";
  return "settings.toml: " + unknown_word(what, name, names);
}

}  // namespace

ModePage::ModePage(Client& client)
    : client_(client), packs_(modes_on_offer()), port_(std::to_string(default_port)) {
  // Then the server will say what is missing.
  if (packs_.empty()) packs_.push_back({.name = Settings{}.mode, .title = "none installed"});
}

const BuiltInPack& ModePage::chosen() const {
  const auto found = std::ranges::find(packs_, client_.settings->mode, &BuiltInPack::name);
  return found == packs_.end() ? packs_.front() : *found;
}

std::size_t ModePage::chosen_map() const {
  const auto& maps = chosen().maps;
  const auto found = std::ranges::find(maps, client_.settings->map, &ListedMap::name);
  return found == maps.end() ? 0 : static_cast<std::size_t>(found - maps.begin()) + 1;
}

std::string ModePage::complaint() const {
  const Settings& settings = *client_.settings;
  std::string words = complaint_unless_among(packs_, "mode", settings.mode);
  if (!words.empty() || settings.map.empty()) return words;
  return complaint_unless_among(chosen().maps, "map", settings.map);
}

void ModePage::play(std::optional<std::uint16_t> public_port) {
  open_match(client_, {.place = LocalMatch{.pack = chosen().name,
                                           .map = chosen_map() == 0 ? "" : client_.settings->map,
                                           .public_port = public_port},
                       .password = public_port ? password_ : ""});
}

bool ModePage::draw(bool hosting) {
  const Dialog dialog{hosting ? "Host for friends" : "Choose a mode", 1160, 696};
  const BuiltInPack* described = &chosen();
  {
    const ScrollBox cards{"Cards", 2 * footer_height + summary_height + 10};
    const int columns = std::max(static_cast<int>(width_left() / 205), 1);
    const float width = share_of_line(columns);
    for (int place = 0; const BuiltInPack& pack : packs_) {
      if (place++ % columns != 0) ImGui::SameLine();
      if (draw_card(pack, width)) described = &pack;
    }
  }
  write_in(blank(0, summary_height), described->summary,
           {.colour = palette::muted, .align = Align::centre});
  draw_choices();
  const bool stays = !button("Back", {.width = 140});
  if (hosting) {
    draw_hosting();
  } else {
    at_right(260);
    if (button("Play", {.width = 260, .emphasis = Emphasis::primary})) play();
  }
  return stays;
}

bool ModePage::draw_card(const BuiltInPack& pack, float width) {
  const float picture_height = width * 0.48F;
  const Hotspot card = hotspot(pack.title, width, picture_height + card_title_height);
  const bool is_chosen = &pack == &chosen();
  fill(card.area, is_chosen || card.lit ? theme::raised : theme::sheet, 12);
  const Rect inside = card.area.grown(-dp(6));
  const Rect picture{inside.min, {inside.max.x, inside.min.y + dp(picture_height)}};
  fill(picture, theme::well, 8);
  if (!pack.picture.empty()) paint(picture, client_.picture(pack.picture), 8);
  const Rect words = Rect{{inside.min.x, picture.max.y}, inside.max}.grown(-dp(2));
  write_in(words, pack.title,
           {.colour = is_chosen ? palette::gold : palette::paper, .align = Align::centre});
  if (is_chosen) outline(card.area.grown(-dp(1)), palette::gold, 12);
  if (card.lit) outline(card.area.grown(dp(2)), palette::paper, 14);
  if (card.pressed && pack.name != client_.settings->mode) {
    client_.settings.change([&](Settings& settings) {
      settings.mode = pack.name;
      settings.map.clear();
    });
  }
  return card.lit;
}

void ModePage::draw_choices() {
  const BuiltInPack& pack = chosen();
  const float width = share_of_line(3);
  const std::size_t map = chosen_map();
  if (const int step =
          stepper("Map", map == 0 ? "Maps in turn" : pack.maps[map - 1].title, width)) {
    const std::size_t next = stepped(map, step, pack.maps.size() + 1);
    client_.settings.change(
        [&](Settings& settings) { settings.map = next == 0 ? "" : pack.maps[next - 1].name; });
  }

  ImGui::SameLine();
  int Settings::* const bots = pack.cooperative ? &Settings::allies : &Settings::rivals;
  const int count = (*client_.settings).*bots;
  const std::string words = counted(count, pack.cooperative ? "allied bot" : "rival bot");
  if (const int step = stepper("Bots", count == 0 ? "No bots" : words, width)) {
    client_.settings.change(
        [&](Settings& settings) { settings.*bots = bots_range.clamp(count + step); });
  }

  ImGui::SameLine();
  const std::size_t level = client_.settings->bot_level;
  if (const int step = stepper("Level", fmt::format("Bot level: {}", bot_levels.at(level)))) {
    client_.settings.change(
        [&](Settings& settings) { settings.bot_level = stepped(level, step, bot_levels.size()); });
  }
}

void ModePage::draw_hosting() {
  ImGui::SameLine(0, dp(30));
  line_label("Port", 46);
  text_field("Port", port_, {.max_bytes = 5, .width = 96});
  ImGui::SameLine();
  text_field("Password", password_,
             {.hint = "No password",
              .width = std::clamp(width_left() - 270, 60.F, 300.F),
              .secret = true});
  const auto port = read_port(port_);
  at_right(260);
  if (button("Start hosting", {.width = 260,
                               .emphasis = port ? Emphasis::primary : Emphasis::disabled,
                               .caption = port ? "" : "Port: 1 to 65535"})) {
    play(port);
  }
}

}  // namespace fracas::screens
