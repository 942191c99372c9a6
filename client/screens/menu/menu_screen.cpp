#include "client/screens/menu/menu_screen.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <SFML/Graphics/Sprite.hpp>

#include "client/screens/client.hpp"
#include "client/screens/gui/panels.hpp"
#include "client/screens/gui/portrait.hpp"
#include "client/screens/match/match_screen.hpp"
#include "client/screens/match/party.hpp"
#include "client/screens/match/tutorial.hpp"
#include "client/screens/menu/character_page.hpp"
#include "client/screens/menu/join_page.hpp"
#include "client/screens/menu/mode_page.hpp"
#include "client/screens/menu/replays_page.hpp"
#include "client/screens/menu/settings_page.hpp"
#include "client/screens/menu/statistics_page.hpp"
#include "shared/base/version.hpp"
#include "shared/wire/limits.hpp"

namespace fracas::screens {
namespace {

constexpr float logo_width = 520;
constexpr float column_width = 360;
constexpr float card_width = 150;
constexpr float card_gap = 22;

// A button with a picture above its words, which `show` draws.
bool card(std::string_view label, std::string_view words, bool urges, const auto& show) {
  const Hotspot place = hotspot(label, card_width, 164);
  const sf::Color colour = urges ? palette::gold : theme::raised;
  fill(place.area.grown(dp(2)), palette::ink, 14);
  fill(place.area, mixed(colour, palette::paper, place.lit ? 0.2F : 0), 12);
  if (place.lit) outline(place.area.grown(-dp(1)), palette::paper, 11);
  show(place.area.band(0.03F, 0.68F));
  const sf::Color ink = urges ? palette::ink : palette::paper;
  write_in(place.area.band(0.69F, 0.85F), label, {.colour = ink, .align = Align::centre});
  write_in(place.area.band(0.84F, 0.97F), words,
           {TextSize::small, faded(ink, 0.75F), Align::centre});
  return place.pressed;
}

class MenuScreen : public Screen {
 public:
  MenuScreen(Client& client, MenuPage page, const std::string& address) : client_(client) {
    turn_to(page, address);
  }

  bool take(Press press) override {
    if (!press.down) return false;
    if (page_ == MenuPage::settings && settings_.take(press.control)) return true;
    if (replays_ && replays_->take(press.control)) return true;
    if (goes_back(press.control)) {
      turn_to(MenuPage::title);
      return true;
    }
    const bool typing = ImGui::GetIO().WantTextInput;
    return !typing && client_.take_anywhere(press.control);
  }

  void update(Instant now) override {
    if (join_) join_->update(now);
  }

  void draw(Duration /*elapsed*/) override {
    draw_menu_backdrop(client_);
    if (page_ == MenuPage::title) {
      draw_title();
      return;
    }
    dim_backdrop(0.5F);
    if (!draw_page()) turn_to(MenuPage::title);
  }

  bool shows_widgets() const override { return true; }
  bool is_moving() const override { return false; }

 private:
  void turn_to(MenuPage page, const std::string& address = {}) {
    page_ = page;
    join_.reset();
    replays_.reset();
    statistics_.reset();
    if (page == MenuPage::join) join_.emplace(client_, address);
    if (page == MenuPage::replays) replays_.emplace(client_);
    if (page == MenuPage::statistics) statistics_.emplace(client_);
  }

  bool draw_page() {
    if (join_) return join_->draw();
    if (replays_) return replays_->draw();
    if (statistics_) return statistics_->draw();
    if (page_ == MenuPage::settings) return settings_.draw();
    if (page_ == MenuPage::character) return draw_character_page(client_);
    return modes_.draw(page_ == MenuPage::host);
  }

  void draw_title() {
    {
      const Panel panel{"Title",
                        {.width = column_width + 2 * (card_gap + card_width) + 8,
                         .padding = {4, 0},
                         .opacity = 0}};
      draw_logo();
      const float width = width_left() - 2 * (card_gap + card_width);
      ImGui::Indent(dp(card_width + card_gap));
      const bool entered = asks_name_ && ask_name(width);
      const ImVec2 corner = ImGui::GetCursorPos();
      draw_choices(width, entered);
      draw_cards(corner, width);
    }
    const Panel corner{
        "Release",
        {.width = 200, .anchor = {1, 1}, .padding = {12, 8}, .opacity = 0, .takes_input = false}};
    paragraph(release_version(), {TextSize::small, palette::paper, Align::right, true});
    if (client_.settings.trouble()) {
      notice("Trouble", "Your settings aren't being saved. Settings says why.", 12, palette::harm);
    } else if (const std::string complaint = modes_.complaint(); !complaint.empty()) {
      notice("Unknown mode or map", complaint, 12, palette::harm);
    }
  }

  void draw_logo() {
    const sf::Texture& logo = client_.picture(art_file("logo.png"));
    const sf::Vector2f size{logo.getSize()};
    // It gives way to the buttons where they are large.
    const float room = ImGui::GetIO().DisplaySize.y / dp(100) * 100 - (asks_name_ ? 490.F : 404.F);
    const float height = std::clamp(room, 1.F, logo_width * size.y / std::max(size.x, 1.F) + 1);
    const Rect area = blank(0, height);
    const float share = size.y > 0 ? area.height() * size.x / size.y / area.width() : 1;
    paint(area.strip((1 - share) / 2, (1 + share) / 2), logo);
  }

  // On both sides of the column that has that corner and width.
  void draw_cards(ImVec2 corner, float width) {
    const Appearance appearance = client_.settings->appearance;
    ImGui::SetCursorPos({corner.x - dp(card_gap + card_width), corner.y});
    const bool dresses = card("Character", "Pick your look", false, [&](Rect area) {
      draw_portrait(client_, area, appearance,
                    player_colour(first_player, Team::none, appearance.dye), Pose::idle);
    });
    ImGui::SetCursorPos({corner.x + dp(width + card_gap), corner.y});
    const bool learns =
        card("Tutorial", is_first_start_ ? "New? Start here" : "One minute", is_first_start_,
             [&](Rect area) {
               for (const Emote picture : {Emote::none, Emote::puzzled}) {
                 draw_cutout(client_, view::cutout_of(picture, {area.centre().x, area.centre().y},
                                                      area.height()));
               }
             });
    if (dresses || learns) keep_name();
    if (dresses) turn_to(MenuPage::character);
    if (learns) open_tutorial(client_);
  }

  void draw_choices(float width, bool entered) {
    const bool play = button("Play", {width, 64, Emphasis::primary, TextSize::heading});
    std::optional<MenuPage> page;
    const float half = (width - 10) / 2;
    if (button("Modes", {.width = width, .caption = "Mode: " + modes_.chosen_title()})) {
      page = MenuPage::modes;
    }
    const bool party = button("Party", {.width = width, .caption = "Party: a mix of modes"});
    const auto offer = [&](std::string_view label, MenuPage target, float its_width) {
      if (button(label, {.width = its_width})) page = target;
    };
    offer("Join a server", MenuPage::join, width);
    offer("Host for friends", MenuPage::host, width);
    offer("Replays", MenuPage::replays, half);
    ImGui::SameLine();
    offer("Settings", MenuPage::settings, half);
    offer("Statistics", MenuPage::statistics, half);
    ImGui::SameLine();
    if (button("Quit", {.width = half})) client_.exit.emplace();

    if (play || entered || party || page) keep_name();
    if (party) open_match(client_, {LocalMatch{.pack = std::string{party_name}}});
    if (play || entered) modes_.play();
    if (page) turn_to(*page);
  }

  bool ask_name(float width) {
    write_in(blank(width, 26), "What's your name?", {.align = Align::centre, .shadow = true});
    return text_field("Name", name_,
                      {.hint = "Player",
                       .max_bytes = max_name_bytes,
                       .width = width,
                       .takes_focus = ImGui::IsWindowAppearing()});
  }

  void keep_name() {
    if (!std::exchange(asks_name_, false)) return;
    client_.settings.change(
        [&](Settings& settings) { settings.name = name_.empty() ? "Player" : name_; });
  }

  Client& client_;
  MenuPage page_ = MenuPage::title;
  ModePage modes_{client_};
  SettingsPage settings_{client_};
  std::optional<JoinPage> join_;
  std::optional<ReplaysPage> replays_;
  std::optional<StatisticsPage> statistics_;
  bool asks_name_ = client_.settings->name.empty() && client_.given_name.empty();
  bool is_first_start_ = asks_name_;
  std::string name_;
};

}  // namespace

void open_menu(Client& client, MenuPage page, const std::string& address) {
  client.next_screen = std::make_unique<MenuScreen>(client, page, address);
}

void draw_menu_backdrop(Client& client) {
  const sf::Texture& picture = client.picture(art_file("menu.png"));
  const sf::Vector2f size{picture.getSize()};
  const sf::Vector2f window{client.window.getSize()};
  if (size.x == 0) return;
  sf::Sprite sprite{picture};
  const float zoom = std::max(window.x / size.x, window.y / size.y);
  sprite.setOrigin(size / 2.F);
  sprite.setPosition(window / 2.F);
  sprite.setScale(zoom, zoom);
  client.window.draw(sprite, sf::BlendNone);
}

}  // namespace fracas::screens
