#include "client/screens/app.hpp"

#include <algorithm>
#include <csignal>
#include <deque>
#include <thread>
#include <utility>
#include <variant>

#include <SFML/Graphics/Image.hpp>

#include "client/screens/client.hpp"
#include "client/screens/gui/gui.hpp"
#include "client/screens/gui/pad_keyboard.hpp"
#include "client/screens/gui/panels.hpp"
#include "client/screens/match/match_screen.hpp"
#include "client/screens/menu/menu_screen.hpp"
#include "client/screens/replay/replay_screen.hpp"
#include "client/screens/soundtrack.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/platform/display.hpp"

namespace fracas::screens {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr Duration longest_nap = 10ms;       // between looks at the input and the network
constexpr Duration settling_time = 600ms;    // a still screen is drawn for this long after input
constexpr Duration waking_interval = 500ms;  // well within any screen saver's time-out
constexpr int unfocused_frame_rate = 15;
// Where frames are costly, as without a graphics card, drawing takes one part in so many of the
// time.
constexpr int unfocused_time_parts = 5;
constexpr int menu_frame_rate = 60;
constexpr int resting_frame_rate = 2;
constexpr std::size_t max_waiting_events = 4096;

volatile std::sig_atomic_t told_to_stop = 0;

class App {
 public:
  explicit App(const Launch& launch) {
    client_.given_name = launch.name;
    client_.given_hubs = launch.hubs;
    for (const auto& trouble : {client_.settings.trouble(), client_.profile.trouble()}) {
      if (trouble) diagnostic(Severity::warning, {}, "{}; it is kept as it is", trouble->message);
    }
    open_window();
    pad_keyboard_.emplace(gui_.emplace());
  }

  Result<> run(const Launch& launch) {
    if (auto begun = begin(launch); !begun) return begun;
    while (!client_.exit && told_to_stop == 0) {
      change_screen();
      collect_events();
      dispatch_events();
      apply_settings();
      const Instant now = Clock::now();
      screen_->update(now);
      soundtrack_.follow(*screen_);
      client_.exports.update(now);
      if (screen_->is_watched()) keep_display_on(now);
      if (now >= drawn_at_ + frame_interval(now)) draw(now);
      std::this_thread::sleep_until(std::min(drawn_at_ + frame_interval(now), now + longest_nap));
    }
    remember_window_size();
    finish_exports();
    return client_.exit.value_or(Result<>{});
  }

 private:
  Result<> begin(const Launch& launch) {
    const auto* replay = std::get_if<ReplayAt>(&launch.first_screen);
    if (replay) return open_replay(client_, replay->log, replay->tick);
    if (const auto* request = std::get_if<PlayRequest>(&launch.first_screen)) {
      open_match(client_, *request);
    } else if (const auto* link = std::get_if<BrokenLink>(&launch.first_screen)) {
      open_menu(client_, MenuPage::join, link->text);
    } else {
      open_menu(client_);
    }
    return {};
  }

  // Quitting loses no clip. A signal stops them.
  void finish_exports() {
    if (!client_.exports.is_busy() || told_to_stop != 0) return;
    screen_.reset();
    client_.window.setVisible(false);
    diagnostic(Severity::info, {}, "finishing a clip; Ctrl+C gives it up");
    while (client_.exports.is_busy() && told_to_stop == 0) {
      client_.exports.update(Clock::now());
      std::this_thread::sleep_for(longest_nap);
    }
  }

  void open_window() {
    const Settings& settings = *client_.settings;
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    const sf::VideoMode windowed{
        std::min(static_cast<unsigned>(settings.window_width), desktop.width),
        std::min(static_cast<unsigned>(settings.window_height), desktop.height)};
    fullscreen_ = settings.fullscreen;
    client_.window.create(fullscreen_ ? desktop : windowed, "Fracas",
                          fullscreen_ ? sf::Style::Fullscreen : sf::Style::Default);
    if (!fullscreen_) keep_window_within(desktop);
    client_.window.setVerticalSyncEnabled(true);
    opened_size_ = client_.window.getSize();
    cursor_shown_ = true;
    if (sf::Image icon; icon.loadFromFile(art_file("icon.png").string())) {
      client_.window.setIcon(icon.getSize().x, icon.getSize().y, icon.getPixelsPtr());
    }
    diagnostic(Severity::debug, {}, "opened window {}", client_.window.getSystemHandle());
  }

  // SFML 2.5 centres the window's height by the screen's width. A window manager that has chosen a
  // better place, perhaps on one monitor of several, is left its choice.
  void keep_window_within(sf::VideoMode desktop) {
    const sf::Vector2i corner = client_.window.getPosition();
    const int spare =
        static_cast<int>(desktop.height) - static_cast<int>(client_.window.getSize().y);
    if (corner.y < 0 || corner.y > spare) client_.window.setPosition({corner.x, spare / 2});
  }

  void keep_display_on(Instant now) {
    if (now < woken_at_ + waking_interval) return;
    woken_at_ = now;
    postpone_screen_saver();
  }

  void remember_window_size() {
    const sf::Vector2i size{client_.window.getSize()};
    if (fullscreen_ || client_.window.getSize() == opened_size_) return;
    client_.settings.change([&](Settings& settings) {
      settings.window_width = window_width_range.clamp(size.x);
      settings.window_height = window_height_range.clamp(size.y);
    });
  }

  void apply_settings() {
    if (fullscreen_ != client_.settings->fullscreen) {
      remember_window_size();
      // The old window takes with it the releases of what is held.
      events_.emplace_back(sf::Event{.type = sf::Event::LostFocus});
      events_.emplace_back(sf::Event{.type = sf::Event::GainedFocus});
      open_window();
    }
    if (std::exchange(cursor_shown_, screen_->shows_cursor()) != screen_->shows_cursor()) {
      client_.window.setMouseCursorVisible(cursor_shown_);
    }
  }

  void change_screen() {
    if (!client_.next_screen) return;
    screen_ = std::move(client_.next_screen);
    stirred_at_ = Clock::now();
    gui_->close_panels();
  }

  void collect_events() {
    sf::Event event{};
    while (events_.size() < max_waiting_events && client_.window.pollEvent(event)) {
      if (event.type == sf::Event::Closed && screen_->agrees_to_quit()) client_.exit.emplace();
      events_.emplace_back(event);
    }
    if (events_.size() >= max_waiting_events) return;
    for (const PadEvent& pad_event : client_.devices.poll_pads()) events_.emplace_back(pad_event);
  }

  void dispatch_events() {
    while (!events_.empty() && !client_.next_screen &&
           (gui_->can_take_input() || !screen_->shows_widgets())) {
      if (!std::visit([this](const auto& event) { return dispatch(event); }, events_.front()))
        return;
      events_.pop_front();
    }
  }

  // Both return false if the event must wait.
  bool dispatch(const sf::Event& event) {
    // SFML reports gamepads too, by their raw numbers.
    if (event.type >= sf::Event::JoystickButtonPressed &&
        event.type <= sf::Event::JoystickDisconnected)
      return true;
    stirred_at_ = Clock::now();
    // The key that opens the chat also brings its letter, and more of them while it is held.
    const bool echo = event.type == sf::Event::TextEntered && used_up_;
    if (screen_->shows_widgets() && !echo) {
      if (gui_->prepares_for(event)) return false;
      gui_->take(event);
    }
    for (const Press press : client_.devices.read(event)) hand_out(press);
    if (const auto pointer = client_.devices.pointer()) gui_->point_at(*pointer);
    return true;
  }

  bool dispatch(const PadEvent& event) {
    for (const Press press : client_.devices.read(event, client_.settings->bindings.pad)) {
      stirred_at_ = Clock::now();
      keep_display_on(stirred_at_);  // the system doesn't count a gamepad as use
      hand_out(press);
    }
    return true;
  }

  void hand_out(Press press) {
    soundtrack_.take(press, *screen_);
    if (press.down && screen_->shows_widgets() && pad_keyboard_->take(press.control)) return;
    const bool used = screen_->take(press);
    if (press.down) used_up_ = used ? std::optional{press.control} : std::nullopt;
    if (!press.down && used_up_ == press.control) used_up_.reset();
    if (used && press.down) {
      gui_->let_settle();
      if (!screen_->shows_widgets()) Gui::stop_editing();
    } else if (screen_->shows_widgets() || !press.down) {
      gui_->take(press);
    }
  }

  Duration frame_interval(Instant now) const {
    int rate = resting_frame_rate;
    if (now < stirred_at_ + settling_time || gui_->is_restless()) rate = menu_frame_rate;
    if (screen_->is_moving()) rate = frame_limit_range.most;
    const Duration interval = Duration{1s} / std::min(rate, client_.settings->frame_limit);
    if (client_.devices.focused()) return interval;
    const Duration sparing = std::min<Duration>(frame_cost_ * unfocused_time_parts, 1s);
    return std::max({interval, Duration{1s} / unfocused_frame_rate, sparing});
  }

  void draw(Instant now) {
    const Duration elapsed = now - std::exchange(drawn_at_, now);
    sf::RenderWindow& window = client_.window;
    window.setView(sf::View{sf::FloatRect{{}, sf::Vector2f{window.getSize()}}});
    window.clear(palette::ink);
    gui_->begin_frame(window.getSize(), client_.view_options().interface_scale, elapsed);
    if (client_.devices.pad_was_last()) gui_->show_focus();
    screen_->draw(elapsed);
    pad_keyboard_->draw(client_.devices.pad_family());
    if (const std::string news = client_.exports.news(now); !news.empty()) {
      top_notice("Saving", news, screen_->shows_widgets() ? 4 : 70);  // in play, under the clock
    }
    gui_->end_frame(window);
    window.display();
    frame_cost_ = Clock::now() - now;
  }

  Client client_;
  Soundtrack soundtrack_{client_};
  std::optional<Gui> gui_;  // once there is a window
  std::optional<PadKeyboard> pad_keyboard_;
  std::unique_ptr<Screen> screen_;
  std::deque<std::variant<sf::Event, PadEvent>> events_;
  std::optional<Control> used_up_;  // the last press, if the screen took it and it is still held
  Instant drawn_at_ = Clock::now();
  Duration frame_cost_{};
  Instant stirred_at_;
  Instant woken_at_;
  sf::Vector2u opened_size_;
  bool fullscreen_ = false;
  bool cursor_shown_ = true;
};

}  // namespace

Result<> run_app(const Launch& launch) {
  if (auto display = check_display(); !display) {
    return fail("{}; fracas-server runs without a display", display.error().message);
  }
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { told_to_stop = 1; });
  return App{launch}.run(launch);
}

}  // namespace fracas::screens
