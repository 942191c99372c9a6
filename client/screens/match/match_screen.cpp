#include "client/screens/match/match_screen.hpp"

#include <utility>

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/connect_screen.hpp"
#include "client/screens/match/countdown_cue.hpp"
#include "client/screens/match/emote_wheel.hpp"
#include "client/screens/match/ghost.hpp"
#include "client/screens/match/input_mapper.hpp"
#include "client/screens/match/lobby_panel.hpp"
#include "client/screens/match/match_menu.hpp"
#include "client/screens/match/net_graph.hpp"
#include "client/screens/match/results.hpp"
#include "client/screens/match/rumble.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/screens/match/tutorial.hpp"
#include "client/screens/match/watching.hpp"
#include "client/screens/menu/menu_screen.hpp"
#include "client/view/match_view.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

constexpr std::size_t max_undrawn_outcomes = 1024;

class MatchScreen : public Screen {
 public:
  MatchScreen(Client& client, const PlayRequest& request)
      : client_(client), session_(client, request) {}

  bool take(Press press) override {
    if (!press.down) {
      mapper_.release(press.control);
      const Emote emote = wheel_.release(press.control);
      if (emote != Emote::none && session_.live_link()) session_.live_link()->emote(emote);
      return false;
    }
    if (connect_screen_.is_shut()) {
      if (goes_back(press.control)) open_menu(client_);
      return false;
    }
    if (menu_.is_open()) return menu_.take(press.control);
    if (chatting_) {
      chatting_ = !goes_back(press.control);
      return !chatting_;
    }
    return take_in_play(*session_.live_link(), press.control);
  }

  void update(Instant now) override {
    const Duration elapsed = now - std::exchange(now_, now);
    session_.update(now, steer());
    connect_screen_.update();
    Link* link = session_.live_link();
    if (!link) return;
    follow_match(*link);
    countdown_cue_.follow(client_.speaker, link->room_phase(), link->countdown());
    if (shows_widgets()) wheel_.close();
    mapper_.follow({link->match_number(), link->room_phase(), shows_widgets()},
                   client_.devices.held(), client_.settings->bindings);
    feel(client_, *link->scene());
    if (is_watching(*link->scene())) roam(*link, elapsed);
    if (link->may_pause() && std::exchange(pausing_, menu_.is_open()) != menu_.is_open()) {
      link->pause(pausing_);
    }
    wheel_.advance(now, client_.devices.tilt_of(client_.settings->aim_stick));
    if (!is_tutorial(*pack_)) results_.update(*link, now);
    net_graph_.update(now, link->stats());
  }

  void draw(Duration elapsed) override {
    if (connect_screen_.is_shut()) {
      connect_screen_.draw();
      return;
    }
    Link& link = *session_.live_link();
    draw_world(link, elapsed);
    session_.author_panel().draw(now_);
    if (menu_.is_open()) {
      menu_.draw(link);
      return;
    }
    if (link.phase() == LinkPhase::reconnecting) {
      draw_reconnection(*session_.connection(), now_);
    } else if (link.is_idle()) {
      notice("Idle", "You were away, so you are watching. Press any key to play again.", 60);
    } else if (shows_results() && is_tutorial(*pack_)) {
      draw_tutorial_end(client_);
    } else if (shows_results()) {
      results_.draw(link, !chatting_, std::holds_alternative<LocalMatch>(session_.request().place),
                    elapsed);
    } else {
      draw_status(link);
      draw_lesson(client_, *pack_, *link.scene());
      wheel_.draw(client_);
    }
    results_.draw_download(link, now_);
    draw_called_vote(link.bulletin().called_vote, client_.layout_in_use());
    if (client_.settings->net_graph) net_graph_.draw();
    chatting_ = chat_.draw(link, chatting_, now_);
  }

  bool shows_widgets() const override {
    return connect_screen_.is_shut() || menu_.is_open() || chatting_ || shows_results();
  }

  bool is_moving() const override {
    if (connect_screen_.is_shut()) return false;
    const Link& link = *session_.live_link();
    return link.hold() == Hold::none || (link.hold() != Hold::paused && !link.is_idle());
  }

  bool is_watched() const override { return is_moving() && !session_.live_link()->is_idle(); }

  bool shows_cursor() const override {
    return shows_widgets() || is_watching(*session_.live_link()->scene());
  }

  const Pack* pack() const override { return pack_.get(); }

  bool agrees_to_quit() override {
    const Link* link = session_.live_link();
    return !link || menu_.may_leave(*link, /*quits=*/true);
  }

 private:
  // A player who is alone need not watch bots play on, nor wait out the results.
  static bool may_restart(const Link& link) {
    return link.is_alone() && link.own() && link.room_phase() >= Phase::playing &&
           (link.room_phase() == Phase::results || is_watching(*link.scene()));
  }

  bool shows_results() const {
    const Link& link = *session_.live_link();
    return link.phase() != LinkPhase::reconnecting && !link.is_idle() &&
           Results::are_due(*link.scene());
  }

  bool take_in_play(Link& link, Control control) {
    const auto action = client_.settings->bindings.action_of(control);
    if (opens_menu(control)) {
      menu_.open(MatchMenu::Page::main);
    } else if (shows_results() && is_tutorial(*pack_)) {
      return client_.take_anywhere(control);  // so that Enter presses: there is nobody to chat with
    } else if (action == Action::chat || action == Action::team_chat) {
      chat_.open(action == Action::team_chat && link.pack()->rules.teams > 0);
      chatting_ = true;
    } else if (client_.take_anywhere(control)) {
      return true;
    } else if (link.is_idle()) {
      link.spectate(false);
    } else if (action == Action::vote_yes || action == Action::vote_no) {
      link.answer_vote(action == Action::vote_yes);
    } else if (action == Action::ready && may_get_ready(link)) {
      link.set_ready(!link.is_ready());
    } else if (action == Action::ready && may_restart(link)) {
      link.call_vote(Proposal::restart);
    } else if (shows_results()) {
      return false;
    } else if (!action || is_watching(*link.scene()) || !wheel_.press(control, *action)) {
      mapper_.press(control, *client_.settings, *link.pack());
      if (action && is_watching(*link.scene())) choose_whom_to_watch(link, control, *action);
    }
    return true;
  }

  void choose_whom_to_watch(Link& link, Control control, Action action) {
    if (action != Action::attack && action != Action::second_skill) return;
    const auto pointer = client_.devices.pointer();
    const EntityState* clicked = control.device == Device::mouse && pointer
                                     ? view_->entity_at(*link.scene(), *pointer)
                                     : nullptr;
    const int step = action == Action::attack ? 1 : -1;
    link.follow(clicked && clicked->player != PlayerId::none
                    ? clicked->player
                    : next_player(link.standings(), link.followed(), step));
  }

  void roam(Link& link, Duration elapsed) {
    const Direction direction = mapper_.held().direction();
    if (direction == Direction{}) return;
    link.roam(roamed(link.scene()->focus, direction, elapsed, *link.pack(), link.scene()->match));
  }

  Controls steer() {
    const Link* link = session_.live_link();
    if (!link) return {};
    Controls controls = mapper_.steer(now_, *link->pack(), *link->scene());
    if (const auto pointer = crosshair(*link)) {
      controls.aim = view_->to_world(*pointer);
    } else if (const auto tilt = client_.devices.tilt_of(client_.settings->aim_stick)) {
      controls.aim = angle_of({from_pixels(tilt->x), from_pixels(tilt->y)});
    }
    return controls;
  }

  std::optional<sf::Vector2i> crosshair(const Link& link) const {
    const bool aims = has_drawn_ && mapper_.aims(*link.pack()) && !shows_cursor();
    return aims && !client_.devices.pad_was_last() ? client_.devices.pointer() : std::nullopt;
  }

  void follow_match(const Link& link) {
    if (link.pack() != pack_) {
      if (!pack_ && session_.is_hosting()) menu_.open(MatchMenu::Page::invitation);
      pack_ = link.pack();
      view_.emplace(pack_, &client_.speaker);
      has_drawn_ = false;
      mapper_ = {};
      ghost_.reset();
    }
    if (std::exchange(match_number_, link.match_number()) != link.match_number()) {
      undrawn_.clear();
      view_->cut();
      ghost_.reset();
      was_warming_up_ = false;
    }
    if (link.may_choose() && !std::exchange(offered_characters_, true)) {
      menu_.open(MatchMenu::Page::characters);
    }
    report_changes(link);
    if (!ghost_) ghost_.emplace(data_folder() / "ghosts", pack_, link.scene()->match.map);
    ghost_->update(*link.scene());
    const Outcomes& outcomes = link.scene()->outcomes;
    if (undrawn_.size() < max_undrawn_outcomes) {
      undrawn_.insert(undrawn_.end(), outcomes.begin(), outcomes.end());
    }
  }

  void report_changes(const Link& link) {
    if (std::exchange(phase_, link.room_phase()) != link.room_phase())
      diagnostic(Severity::debug, {}, "the phase is {}", name_of(link.room_phase()));
    const bool playing = link.scene()->own && link.room_phase() >= Phase::playing;
    if (std::exchange(was_playing_, playing) != playing && playing) {
      diagnostic(Severity::debug, {}, "playing a character");
    }
    const bool warms_up = link.own() && link.room_phase() == Phase::waiting;
    if (std::exchange(was_warming_up_, warms_up) != warms_up && warms_up) {
      diagnostic(Severity::debug, {}, "warming up in [{}]", pack_->name);
    }
    const bool paused = link.hold() == Hold::paused;
    if (std::exchange(was_paused_, paused) != paused) {
      diagnostic(Severity::debug, {}, "the match {}", paused ? "is paused" : "goes on");
    }
  }

  void draw_world(const Link& link, Duration elapsed) {
    const Viewer viewer{
        .followed = link.followed(),
        .weapon = mapper_.weapon(),
        .pointer = crosshair(link),
        .standings = link.standings(),
        .keys = mapper_.key_names(client_.layout_in_use()),
        .aims = crosshair(link) || client_.devices.tilt_of(client_.settings->aim_stick),
        .awaits_play = link.room_phase() < Phase::playing,
        .ghost = ghost_->state_in(*link.scene())};
    ViewOptions options = client_.view_options();
    options.hud = !menu_.is_open() && !shows_results();
    options.animates_still_scene = link.hold() == Hold::countdown;
    // There are more updates than frames, and each brings outcomes of its own.
    scene_ = *link.scene();
    scene_.outcomes = std::exchange(undrawn_, {});
    std::erase_if(scene_.bubbles, [&](const Bubble& bubble) {
      const Standing* sender = find_standing(link.standings(), bubble.player);
      return sender && chat_.is_muted(sender->alias);
    });
    view_->draw(client_.window, scene_, viewer, options, elapsed);
    if (!std::exchange(has_drawn_, true))
      diagnostic(Severity::debug, {}, "showing [{}]", pack_->name);
  }

  void draw_status(const Link& link) const {
    const Scene& scene = *link.scene();
    if (mapper_.held()[Action::scores]) {
      draw_scoreboard({*pack_, scene.match, link.standings(), link.player()},
                      link.spectators().size());
    } else if (link.may_choose()) {
      notice("Choosing",
             fmt::format("Choose a character from the menu, which {} opens.",
                         client_.layout_in_use().menu_label()),
             60);
    } else if (link.hold() == Hold::paused) {
      notice("Paused", "The match is paused.", 60, palette::gold);
    } else if (link.room_phase() == Phase::countdown) {
      draw_countdown(link);
    } else if (link.room_phase() == Phase::waiting) {
      draw_lobby(link, client_.layout_in_use());
    } else if (link.hold() == Hold::waiting_for_players) {
      notice("Waiting", "The match is waiting for its players.", 60);
    } else if (is_watching(scene)) {
      const KeyNames keys = key_names(client_.layout_in_use());
      const Standing* followed = find_standing(link.standings(), link.followed());
      std::string words = fmt::format("{}  ·  {}: next player  ·  {}: roam",
                                      followed ? "Watching " + isolated(followed->name) : "Roaming",
                                      keys.attack, keys.move);
      if (may_restart(link))
        words += "  ·  " + key_hint(client_.layout_in_use(), Action::ready, "restart");
      notice("Watching", words, 60);
    }
  }

  Client& client_;
  Session session_;
  ConnectScreen connect_screen_{client_, session_};
  ChatBox chat_;
  MatchMenu menu_{client_, session_, chat_};
  Results results_{client_};
  NetGraph net_graph_;
  CountdownCue countdown_cue_;
  InputMapper mapper_;
  EmoteWheel wheel_;

  SharedPack pack_;
  std::optional<MatchView> view_;
  std::optional<Ghost> ghost_;
  Scene scene_;
  Outcomes undrawn_;
  std::uint32_t match_number_ = 0;
  std::optional<Phase> phase_;
  Instant now_;
  bool has_drawn_ = false;
  bool chatting_ = false;
  bool pausing_ = false;
  bool was_playing_ = false;
  bool was_warming_up_ = false;
  bool was_paused_ = false;
  bool offered_characters_ = false;
};

}  // namespace

void open_match(Client& client, const PlayRequest& request) {
  client.next_screen = std::make_unique<MatchScreen>(client, request);
}

}  // namespace fracas::screens
