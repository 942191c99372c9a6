#include "client/screens/replay/replay_screen.hpp"

#include <algorithm>
#include <utility>

#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/Sprite.hpp>

#include "client/replay/playback.hpp"
#include "client/screens/gui/panels.hpp"
#include "client/screens/input/held_actions.hpp"
#include "client/screens/match/chat.hpp"
#include "client/screens/match/match_screen.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/screens/match/watching.hpp"
#include "client/screens/menu/menu_screen.hpp"
#include "client/screens/menu/settings_page.hpp"
#include "client/screens/replay/clip_page.hpp"
#include "client/screens/replay/highlight_tour.hpp"
#include "client/screens/replay/inspector.hpp"
#include "client/screens/replay/take_over_page.hpp"
#include "client/screens/replay/timeline.hpp"
#include "client/view/match_view.hpp"
#include "client/view/verdict.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

constexpr float transport_height = 152;
constexpr double ticks_per_skip = 5 * ticks_per_second;

class ReplayScreen : public Screen {
 public:
  ReplayScreen(Client& client, std::filesystem::path log, Playback playback, Tick tick)
      : client_(client), log_(std::move(log)), playback_(std::move(playback)) {
    if (tick > playback_.ticks().first) playhead_.pause();
    playhead_.go_to(tick.number);
  }

  bool take(Press press) override {
    if (!press.down) {
      held_.release(press.control);
      return false;
    }
    if (page_ == Page::settings && settings_.take(press.control)) return true;
    if (goes_back(press.control)) {
      page_ = page_ == Page::replay || page_ == Page::settings ? Page::menu : Page::replay;
      return true;
    }
    if (page_ != Page::replay || press.control.device == Device::mouse ||
        press.control.device == Device::wheel) {
      return false;
    }
    if (take_transport(press.control) || take_clip_key(press.control) ||
        client_.take_anywhere(press.control))
      return true;
    if (const auto action = client_.settings->bindings.action_of(press.control)) {
      held_.press(press.control, *action);
    }
    return true;
  }

  void update(Instant now) override {
    held_.advance(now);
    if (!has_drawn_) return;  // the reading would take processor time from the first frame
    if (!overview_reader_) overview_reader_.emplace(playback_.log());
    auto read = overview_reader_->take();
    if (!read) return;
    overview_ = std::move(*read);
    tour_ = {overview_.highlights, playback_.ticks()};
    timeline_ = {};
    diagnostic(Severity::debug, {}, "found {} highlights", overview_.highlights.size());
  }

  void draw(Duration elapsed) override {
    if (page_ == Page::replay && !dragging_) playhead_.advance(elapsed);
    seek(elapsed);
    draw_world(elapsed);
    has_drawn_ = true;
    if (page_ == Page::replay) {
      draw_overlays();
      return;
    }
    dim_backdrop();
    if (page_ == Page::menu) {
      draw_menu();
    } else if (page_ == Page::clip) {
      const Standing* followed = find_standing(playback_.standings(), followed_);
      const Clip clip{.log = log_, .follow = followed ? followed->name : ""};
      if (!draw_clip_page(clip, marks_, playhead_.whole_tick(), client_.exports))
        page_ = Page::replay;
    } else if (page_ == Page::take_over) {
      const std::optional<bool> agrees = ask_to_run_script();
      if (agrees) page_ = Page::replay;
      if (agrees == true) take_over();
    } else if (!settings_.draw()) {
      page_ = Page::menu;
    }
  }

  bool shows_widgets() const override { return true; }
  const Pack* pack() const override { return playback_.pack().get(); }
  bool is_moving() const override {
    return page_ == Page::replay && (!playhead_.paused() || held_.direction() != Direction{});
  }

 private:
  enum class Page { replay, menu, clip, take_over, settings };

  bool take_transport(Control control) {
    using Keys = sf::Keyboard;
    const auto way = [&](Keys::Key less, Keys::Key more, Control pad_less, Control pad_more) {
      if (control == key(less) || control == pad_less) return -1;
      return control == key(more) || control == pad_more ? 1 : 0;
    };
    constexpr auto across = PadAxis::dpad_x;
    constexpr auto upright = PadAxis::dpad_y;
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
    } else if (const int jump =
                   way(Keys::PageUp, Keys::PageDown, pad_left_trigger, pad_right_trigger)) {
      show(tour_.step(jump, playhead_.whole_tick()));
    } else {
      return false;
    }
    return true;
  }

  void follow_next(int step) {
    followed_ = next_player(playback_.standings(), followed_, step);
    roaming_.reset();
  }

  bool take_clip_key(Control control) {
    if (control == key(sf::Keyboard::I)) {
      marks_.mark_start(playhead_.whole_tick());
    } else if (control == key(sf::Keyboard::O)) {
      marks_.mark_end(playhead_.whole_tick());
    } else if (control == key(sf::Keyboard::C)) {
      page_ = Page::clip;
    } else {
      return false;
    }
    return true;
  }

  void show(const Highlight* highlight) {
    if (!highlight) return;
    const TickRange ticks = clip_of(*highlight, playback_.ticks());
    marks_.suggest(ticks);
    playhead_.go_to(ticks.first.number);
    playhead_.play();
    roaming_.reset();
    // The player may join during the run-up.
    wanted_ = highlight->player;
    diagnostic(Severity::debug, {}, "at tick {}: {}", ticks.first.number, describe(*highlight));
  }

  void follow_somebody() {
    if (find_standing(playback_.standings(), wanted_)) {
      followed_ = std::exchange(wanted_, PlayerId::none);
    }
    if (!roaming_) followed_ = playback_.somebody_to_follow(followed_);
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
    draw_inspected();
    draw_flaws();
    draw_result();
    if (held_[Action::scores]) {
      draw_scoreboard({*playback_.pack(), scene_.match, standings(), followed_}, 0);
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
    dragging_ = timeline_.draw(overview_, marks_, playhead_, followed_);
    draw_play_buttons();
    playhead_.change_speed(stepper("Speed", fmt::format("{}×", playhead_.speed()), 150));
    ImGui::SameLine();
    const Rect time =
        blank(playhead_.last() - Tick{} < std::chrono::hours{1} ? 130 : 165, widget_height);
    write_in(time.band(0, 0.5F),
             fmt::format("{} / {}", clock_text(playhead_.whole_tick() - Tick{}),
                         clock_text(playhead_.last() - Tick{})),
             {TextSize::small});
    write_in(time.band(0.5F, 1), fmt::format("tick {}", playhead_.whole_tick().number),
             small_print);
    draw_viewing_choices();
    draw_clip_choices();
  }

  void draw_play_buttons() {
    const auto offer = [](std::string_view label, Icon icon, std::string_view caption = {}) {
      const bool pressed = button(
          label, {.width = 46, .text_size = TextSize::small, .icon = icon, .caption = caption});
      ImGui::SameLine(0, dp(6));
      return pressed;
    };
    if (offer("To the start", Icon::step_back)) playhead_.go_to_share(0);
    if (offer("Step back", Icon::none, "−1")) playhead_.step(-1);
    if (offer("Play or pause", playhead_.paused() ? Icon::play : Icon::pause))
      playhead_.play_or_pause();
    if (offer("Step on", Icon::none, "+1")) playhead_.step(1);
    if (offer("To the end", Icon::step_on)) playhead_.go_to_share(1);
    ImGui::SameLine(0, dp(22));
  }

  void draw_clip_choices() {
    const Tick tick = playhead_.whole_tick();
    const int jump =
        stepper("Highlight", tour_.caption(tick), std::min(width_left() * 0.45F, 560.F));
    if (jump != 0) show(tour_.step(jump, tick));
    ImGui::SameLine();
    at_right(std::min(width_left(), 560.F));
    const ButtonLook look{.width = share_of_line(4), .text_size = TextSize::small};
    write_in(blank(look.width, widget_height), marks_.empty() ? "" : range_text(marks_.ticks()),
             {TextSize::small, palette::paper, Align::right});
    ImGui::SameLine();
    if (button("Mark start", look)) marks_.mark_start(tick);
    ImGui::SameLine();
    if (button("Mark end", look)) marks_.mark_end(tick);
    ImGui::SameLine();
    if (button("Save a clip", look)) page_ = Page::clip;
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
    if (button("Take over", look)) ask_or_take_over();
    ImGui::SameLine();
    if (roomy) {
      look.emphasis = chosen_if(client_.hitboxes);
      if (button("Hitboxes", look)) client_.hitboxes = !client_.hitboxes;
      ImGui::SameLine();
    }
    if (button("Menu", {.text_size = TextSize::small})) page_ = Page::menu;
  }

  void draw_chat() const {
    const auto said = overview_.chat_until(playhead_.whole_tick());
    std::vector<ShownChatLine> lines;
    for (const auto& line : said.last(std::min(said.size(), chat_lines_shown))) {
      lines.push_back({.speaker = line.name,
                       .text = line.text,
                       .age = std::chrono::ceil<Duration>(playhead_.whole_tick() - line.tick)});
    }
    draw_chat_lines(lines, transport_height + 20);
  }

  void draw_inspected() {
    const auto state = std::ranges::find(scene_.entities, inspected_, &EntityState::id);
    if (state == scene_.entities.end()) return;
    if (draw_inspector(playback_, *state, view_.to_screen(point_of(state->position)),
                       transport_height)) {
      followed_ = state->player;
      roaming_.reset();
    }
  }

  std::vector<Standing> standings() const {
    return overview_.with_monsters(playback_.standings(), playhead_.whole_tick());
  }

  void draw_result() {
    if (playhead_.whole_tick() < playhead_.last()) hides_result_ = false;
    const bool is_due =
        playhead_.whole_tick() == playhead_.last() && scene_.match.verdict != Verdict::undecided;
    if (!is_due || hides_result_ || held_[Action::scores]) return;
    const Panel panel{"Result",
                      {.width = 700, .offset = {0, -transport_height / 2}, .takes_keys = false}};
    paragraph(verdict_words(*playback_.pack(), scene_.match, playback_.standings()),
              {TextSize::title, palette::gold, Align::centre, true});
    const std::size_t rows = ImGui::GetIO().DisplaySize.y < dp(600) ? 3 : 5;
    draw_leaders({*playback_.pack(), scene_.match, standings(), followed_}, rows);
    const ButtonLook look{.width = share_of_line(3), .text_size = TextSize::small};
    if (button("Watch again", look)) playhead_.play_or_pause();
    ImGui::SameLine();
    if (button("Best moment", look)) show(tour_.best());
    ImGui::SameLine();
    hides_result_ = button("Hide", look);
  }

  void draw_flaws() const {
    std::string words = playback_.notice();
    if (const auto& flaws = overview_.flaws; !flaws.empty()) {
      words += (words.empty() ? "" : " ") + flaws.front();
      if (flaws.size() > 1) words += fmt::format(" (and {} more)", flaws.size() - 1);
    }
    if (!words.empty()) notice("Flaws", words, transport_height + 20, palette::gold);
  }

  void draw_menu() {
    const Panel panel{"Replay menu", {.width = 460}};
    paragraph("Replay", {TextSize::heading, palette::gold, Align::centre, true});
    paragraph(course_title(*playback_.pack(), scene_.match.map),
              {TextSize::small, palette::muted, Align::centre});
    if (button("Resume", {.emphasis = Emphasis::primary})) page_ = Page::replay;
    if (button("Watch from the start")) {
      playhead_.go_to_share(0);
      playhead_.play();
      page_ = Page::replay;
    }
    if (button("Take over from here")) ask_or_take_over();
    if (button("Save a clip")) page_ = Page::clip;
    if (button("Settings")) page_ = Page::settings;
    if (button("Leave")) open_menu(client_, MenuPage::replays);
    paragraph(controls_help(), small_print);
  }

  std::string controls_help() const {
    const Layout layout = client_.layout_in_use();
    if (client_.devices.pad_was_last()) {
      return fmt::format(
          "{} pauses; {} and {} step. The D-pad skips and sets the speed. {} and {} follow, and "
          "the left stick roams. {} and {} go through the highlights.",
          layout.label(pad_a), layout.label(pad_x), layout.label(pad_y),
          layout.label(pad_left_bumper), layout.label(pad_right_bumper),
          layout.label(pad_left_trigger), layout.label(pad_right_trigger));
    }
    return fmt::format(
        "Space pauses; comma and full stop step. Left and Right skip, Up and Down "
        "set the speed. Q and E follow, and {} roams. A click shows an entity. "
        "Page Up and Page Down go through the highlights. I and O mark a clip, and C saves it.",
        movement_label(layout));
  }

  void ask_or_take_over() {
    if (has_foreign_script(*playback_.pack())) {
      page_ = Page::take_over;
    } else {
      take_over();
    }
  }

  void take_over() {
    open_match(client_, {LocalMatch{.from_log = log_, .from_tick = playhead_.whole_tick()}});
  }

  Client& client_;
  std::filesystem::path log_;
  Playback playback_;
  std::optional<OverviewReader> overview_reader_;
  Overview overview_;  // empty until it is read
  HighlightTour tour_;
  ClipMarks marks_{playback_.ticks()};
  Playhead playhead_{playback_.ticks().first, playback_.ticks().last};
  Timeline timeline_;
  sf::RenderTexture stage_;
  MatchView view_{playback_.pack(), &client_.speaker};
  SettingsPage settings_{client_};
  HeldActions held_;
  Scene scene_;
  Page page_ = Page::replay;
  PlayerId followed_ = PlayerId::none;
  PlayerId wanted_ = PlayerId::none;  // to follow as soon as they are there
  std::optional<Point> roaming_;
  EntityId inspected_ = EntityId::none;
  bool has_drawn_ = false;
  bool dragging_ = false;
  bool hides_result_ = false;
};

}  // namespace

Result<> open_replay(Client& client, const std::filesystem::path& log, Tick tick) {
  return Playback::open(log).map([&](Playback&& playback) {
    client.next_screen = std::make_unique<ReplayScreen>(client, log, std::move(playback), tick);
  });
}

}  // namespace fracas::screens
