#include "client/screens/replay/replay_screen.hpp"

#include <algorithm>
#include <utility>

#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/Sprite.hpp>

#include "client/screens/gui/panels.hpp"
#include "client/screens/input/held_actions.hpp"
#include "client/screens/match/chat.hpp"
#include "client/screens/match/match_screen.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/screens/match/watching.hpp"
#include "client/screens/menu/menu_screen.hpp"
#include "client/screens/menu/settings_page.hpp"
#include "client/screens/replay/timeline.hpp"
#include "client/view/match_view.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

constexpr float transport_height = 104;
constexpr double ticks_per_skip = 5 * ticks_per_second;

class ReplayScreen : public Screen {
 public:
  ReplayScreen(Client& client, std::filesystem::path log, Playback playback, Tick tick)
      : client_(client), log_(std::move(log)), playback_(std::move(playback)) {
    if (tick > playback_.first_tick()) playhead_.pause();
    playhead_.go_to(tick.number);
  }

  bool take(Press press) override {
    if (!press.down) {
      held_.release(press.control);
      return false;
    }
    if (page_ == Page::settings && settings_.take(press.control)) return true;
    if (goes_back(press.control)) {
      page_ = page_ == Page::menu ? Page::replay : Page::menu;
      return true;
    }
    if (page_ != Page::replay || press.control.device == Device::mouse ||
        press.control.device == Device::wheel) {
      return false;
    }
    if (take_transport(press.control) || client_.take_anywhere(press.control)) return true;
    if (const auto action = client_.settings->bindings.action_of(press.control)) {
      held_.press(press.control, *action);
    }
    return true;
  }

  void update(Instant now) override { held_.advance(now); }

  void draw(Duration elapsed) override {
    if (page_ == Page::replay && !dragging_) playhead_.advance(elapsed);
    seek(elapsed);
    draw_world(elapsed);
    if (page_ == Page::replay) {
      draw_overlays();
      return;
    }
    dim_backdrop();
    if (page_ == Page::menu) {
      draw_menu();
    } else if (!settings_.draw()) {
      page_ = Page::menu;
    }
  }

  bool shows_widgets() const override { return true; }
  bool is_moving() const override {
    return page_ == Page::replay && (!playhead_.paused() || held_.direction() != Direction{});
  }

 private:
  enum class Page { replay, menu, settings };

  bool take_transport(Control control) {
    using Keys = sf::Keyboard;
    const auto way = [&](Keys::Key less, Keys::Key more, Control pad_less, Control pad_more) {
      if (control == key(less) || control == pad_less) return -1;
      return control == key(more) || control == pad_more ? 1 : 0;
    };
    constexpr auto across = sf::Joystick::PovX;
    constexpr auto upright = sf::Joystick::PovY;
    if (control == key(Keys::Space) || control == pad_a) {
      playhead_.play_or_pause();
    } else if (const int step = way(Keys::Comma, Keys::Period, pad_x, pad_y)) {
      playhead_.step(step);
    } else if (const int skip =
                   way(Keys::Left, Keys::Right, pad_axis(across, -1), pad_axis(across, 1))) {
      playhead_.go_to(playhead_.tick() + skip * ticks_per_skip);
    } else if (const int pace =
                   way(Keys::Down, Keys::Up, pad_axis(upright, 1), pad_axis(upright, -1))) {
      playhead_.change_speed(pace);
    } else if (const int end = way(Keys::Home, Keys::End, {}, {})) {
      playhead_.go_to_share(end);
    } else if (const int next = way(Keys::Q, Keys::E, pad_left_bumper, pad_right_bumper)) {
      follow_next(next);
    } else {
      return false;
    }
    return true;
  }

  void follow_next(int step) {
    followed_ = next_player(playback_.standings(), followed_, step);
    roaming_.reset();
  }

  // A person rather than a bot, at first and when the one followed has gone.
  void follow_somebody() {
    const auto standings = playback_.standings();
    if (roaming_ || standings.empty() || find_standing(standings, followed_)) return;
    const auto person = std::ranges::find(standings, Controller::person, &Standing::controller);
    followed_ = (person == standings.end() ? standings.front() : *person).player;
  }

  void seek(Duration elapsed) {
    const double before = scene_.tick;
    const bool rewinds = playhead_.tick() < before && !dragging_;
    if (rewinds) playhead_.go_to(playback_.back_over_gap(playhead_.tick()));
    scene_ = playback_.seek(playhead_.tick(), followed_);
    if (scene_.tick > playhead_.tick()) playhead_.go_to(scene_.tick);  // over a gap in the log
    const bool jumped = scene_.tick < before || scene_.tick > before + ticks_per_second;
    if (jumped) view_.cut();
    if (playhead_.paused() && scene_.tick != before) {
      diagnostic(Severity::debug, {}, "paused at tick {}", playhead_.whole_tick().number);
    }
    follow_somebody();
    if (held_.direction() != Direction{} && page_ == Page::replay) {
      roaming_ = roamed(roaming_.value_or(scene_.focus), held_.direction(), elapsed,
                        *playback_.pack(), scene_.match);
      followed_ = PlayerId::none;
    }
    if (roaming_) scene_.focus = *roaming_;
  }

  // Above the transport, which would hide the players of some modes.
  void draw_world(Duration elapsed) {
    sf::Vector2u size = client_.window.getSize();
    size.y -= std::min(static_cast<unsigned>(dp(transport_height + 20)), size.y / 2);
    if (stage_.getSize() != size && !stage_.create(size.x, size.y)) return;
    ViewOptions options = client_.view_options();
    options.hud = page_ == Page::replay;
    stage_.clear(palette::ink);
    view_.draw(stage_, scene_, {.followed = followed_, .standings = playback_.standings()}, options,
               elapsed);
    stage_.display();
    client_.window.draw(sf::Sprite{stage_.getTexture()}, sf::BlendNone);
  }

  void draw_overlays() {
    if (ImGui::IsMouseClicked(0) && !ImGui::GetIO().WantCaptureMouse) {
      const EntityState* state =
          view_.entity_at(scene_, client_.devices.pointer().value_or(sf::Vector2i{}));
      inspected_ = state ? state->id : EntityId::none;
    }
    draw_transport();
    draw_chat();
    draw_inspector();
    draw_flaws();
    if (held_[Action::scores]) {
      draw_scoreboard({*playback_.pack(), scene_.match, playback_.standings(), followed_}, 0);
    }
  }

  void draw_transport() {
    const Panel panel{"Replay",
                      {.width = 1256,
                       .height = transport_height,
                       .anchor = {0.5F, 1},
                       .offset = {0, -10},
                       .padding = {16, 10},
                       .takes_keys = false}};
    dragging_ = timeline_.draw(playback_, playhead_, followed_);
    const auto icon_button = [](std::string_view label, Icon icon) {
      const bool pressed = button(label, {.width = 46, .icon = icon});
      ImGui::SameLine(0, dp(6));
      return pressed;
    };
    if (icon_button("Step back", Icon::step_back)) playhead_.step(-1);
    if (icon_button("Play or pause", playhead_.paused() ? Icon::play : Icon::pause)) {
      playhead_.play_or_pause();
    }
    if (icon_button("Step on", Icon::step_on)) playhead_.step(1);
    playhead_.change_speed(stepper("Speed", fmt::format("{}×", playhead_.speed()), 150));
    ImGui::SameLine();
    const Rect time = blank(130, widget_height);
    write_in(time.band(0, 0.5F),
             fmt::format("{} / {}", clock_text(playhead_.whole_tick() - Tick{}),
                         clock_text(playhead_.last() - Tick{})),
             {TextSize::small});
    write_in(time.band(0.5F, 1), fmt::format("tick {}", playhead_.whole_tick().number),
             small_print);
    draw_viewing_choices();
  }

  void draw_viewing_choices() {
    ImGui::SameLine();
    const float width = std::min(width_left(), 680.F);
    at_right(width);
    const Standing* followed = find_standing(playback_.standings(), followed_);
    if (const int step = stepper("Follow", followed ? followed->name : "Roaming", width * 0.44F)) {
      follow_next(step);
    }
    ImGui::SameLine();
    const bool roomy = width > 560;
    ButtonLook look{.width = share_of_line(roomy ? 3 : 2), .text_size = TextSize::small};
    if (button("Take over", look)) take_over();
    ImGui::SameLine();
    if (roomy) {
      look.emphasis = chosen_if(client_.hitboxes);
      if (button("Hitboxes", look)) client_.hitboxes = !client_.hitboxes;
      ImGui::SameLine();
    }
    if (button("Menu", {.text_size = TextSize::small})) page_ = Page::menu;
  }

  void draw_chat() const {
    const auto said = playback_.chat();
    std::vector<ShownChatLine> lines;
    for (const auto& line : said.last(std::min(said.size(), chat_lines_shown))) {
      lines.push_back({.speaker = line.name,
                       .text = line.text,
                       .age = std::chrono::ceil<Duration>(playhead_.whole_tick() - line.tick)});
    }
    draw_chat_lines(lines, transport_height + 20);
  }

  void draw_inspector() {
    const std::vector<Playback::Field> fields = playback_.fields_of(inspected_);
    const auto state = std::ranges::find(scene_.entities, inspected_, &EntityState::id);
    if (fields.empty() || state == scene_.entities.end()) return;
    const sf::Vector2f at = view_.to_screen(point_of(state->position));
    ImGui::GetBackgroundDrawList()->AddCircle({at.x, at.y}, dp(34), packed(palette::gold), 0,
                                              dp(3));

    const float room = ImGui::GetIO().DisplaySize.y / dp(100) * 100 - transport_height - 36;
    const Panel panel{"Entity",
                      {.width = 360,
                       .height = std::min(room, 480.F),
                       .anchor = {0, 1},
                       .offset = {12, -transport_height - 22},
                       .padding = {14, 12},
                       .opacity = 0.94F,
                       .takes_keys = false}};
    const std::string name = playback_.name_of(inspected_);
    write_in(blank(width_left() - 100, 30),
             name.empty() ? (*playback_.pack())[state->kind].name : name,
             {.colour = palette::gold});
    ImGui::SameLine();
    const bool is_player = state->player != PlayerId::none;
    if (button("Follow", {.height = 30,
                          .emphasis = is_player ? Emphasis::plain : Emphasis::disabled,
                          .text_size = TextSize::small})) {
      followed_ = state->player;
      roaming_.reset();
    }
    const ScrollBox box{"Fields", 0};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{});
    for (const auto& [field, value] : fields) {
      const Rect row = blank(0, 19);
      write_in(row.strip(0, 0.56F), field, small_print);
      write_in(row.strip(0.57F, 1), value, {TextSize::small});
    }
    ImGui::PopStyleVar();
  }

  void draw_flaws() const {
    std::string words = playback_.notice();
    if (const auto flaws = playback_.flaws(); !flaws.empty()) {
      words += (words.empty() ? "" : " ") + flaws.front();
      if (flaws.size() > 1) words += fmt::format(" (and {} more)", flaws.size() - 1);
    }
    if (!words.empty()) notice("Flaws", words, transport_height + 20, palette::gold);
  }

  void draw_menu() {
    const Panel panel{"Replay menu", {.width = 460}};
    paragraph("Replay", {TextSize::heading, palette::gold, Align::centre, true});
    paragraph(course_title(*playback_.pack(), playback_.map()),
              {TextSize::small, palette::muted, Align::centre});
    if (button("Resume", {.emphasis = Emphasis::primary})) page_ = Page::replay;
    if (button("Take over from here")) take_over();
    if (button("Settings")) page_ = Page::settings;
    if (button("Leave")) open_menu(client_, MenuPage::replays);
    paragraph(
        fmt::format("Space pauses; comma and full stop step. Left and Right skip, Up and Down "
                    "set the speed. Q and E follow, and {} roams. A click shows an entity.",
                    movement_label(client_.settings->bindings.keys)),
        small_print);
  }

  void take_over() {
    open_match(client_, {LocalMatch{.from_log = log_, .from_tick = playhead_.whole_tick()}});
  }

  Client& client_;
  std::filesystem::path log_;
  Playback playback_;
  Playhead playhead_{playback_.first_tick(), playback_.last_tick()};
  Timeline timeline_;
  sf::RenderTexture stage_;
  MatchView view_{playback_.pack(), &client_.speaker};
  SettingsPage settings_{client_};
  HeldActions held_;
  Scene scene_;
  Page page_ = Page::replay;
  PlayerId followed_ = PlayerId::none;
  std::optional<Point> roaming_;
  EntityId inspected_ = EntityId::none;
  bool dragging_ = false;
};

}  // namespace

Result<> open_replay(Client& client, const std::filesystem::path& log, Tick tick) {
  return Playback::open(log).map([&](Playback&& playback) {
    client.next_screen = std::make_unique<ReplayScreen>(client, log, std::move(playback), tick);
  });
}

}  // namespace fracas::screens
