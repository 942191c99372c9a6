#include "client/screens/match/setup_page.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/party.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "proto/admin.pb.h"
#include "shared/base/clock_text.hpp"
#include "shared/sim/queries.hpp"

namespace fracas::screens {
namespace {

constexpr float setup_label_width = 170;
constexpr std::array score_limits{0, 5, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500, 1000};
constexpr std::array time_limits{0, 30, 60, 120, 180, 300, 600, 900, 1800};

// The mode's own limit comes before the listed ones, and it all goes round.
void step_limit(std::optional<int>& limit, int step, std::span<const int> listed) {
  if (step == 0) return;
  const auto above = static_cast<std::size_t>(std::ranges::lower_bound(listed, limit.value_or(0)) -
                                              listed.begin());
  const std::size_t next =
      stepped(limit ? std::min(above + 1, listed.size()) : 0, step, listed.size() + 1);
  limit = next == 0 ? std::nullopt : std::optional{listed[next - 1]};
}

std::string limit_words(std::optional<int> limit, const std::string& words) {
  if (!limit) return "The mode's own";
  return limit == 0 ? "None" : words;
}

BuiltInPack as_it_is(const Pack& pack) {
  BuiltInPack mode{.name = pack.name, .title = "As it is"};
  for (std::size_t map = 0; map < pack.maps.size(); ++map)
    mode.maps.push_back({pack.maps[map].name, map_title(pack, static_cast<MapId>(map))});
  return mode;
}

}  // namespace

SetupPage::SetupPage(Client& client, const Link& link) : client_(client), modes_(modes_on_offer()) {
  const Pack& pack = *link.pack();
  const Match& match = link.scene()->match;
  const auto same = std::ranges::find(modes_, pack.name, &BuiltInPack::name);
  BuiltInPack current = as_it_is(pack);
  if (same != modes_.end()) current.picture = same->picture;
  modes_.insert(modes_.begin(), current);

  if (match.options.score_limit != 0) before_.score_limit = score_limit_of(pack, match);
  if (match.options.time_limit != Tick{})
    before_.seconds = time_limit_of(pack, match) % longest_match / std::chrono::seconds{1};
  const RoomTerms& terms = link.bulletin().terms;
  before_.bots = terms.bots;
  before_.bot_level = std::min(static_cast<std::size_t>(terms.bot_level), bot_levels.size() - 1);
  before_.monsters = terms.monsters;
  choices_ = before_;
}

PageExit SetupPage::draw(Link& link) {
  const Dialog dialog{"Match setup", 900};
  const Rect picture = blank(280, 7 * widget_height + 60).band(0, 0.5F);
  if (!mode().picture.empty()) paint(picture, client_.picture(mode().picture), 10);
  write_wrapped_in(picture.lowered(picture.height() + dp(10)), mode().summary, small_print);
  ImGui::SameLine(0, dp(20));
  ImGui::BeginGroup();
  draw_course();
  draw_rules();
  ImGui::EndGroup();

  const bool goes_back = button("Back", {.width = 140});
  const bool is_on = link.room_phase() == Phase::playing;
  at_right(is_on ? 490 : 240);
  const bool later = button("Apply", {.width = 240,
                                      .emphasis = is_on ? Emphasis::plain : Emphasis::chosen,
                                      .caption = is_on ? "From the next match" : ""});
  bool now = false;
  if (is_on) {
    ImGui::SameLine();
    now = button("Apply now", {.width = 240, .emphasis = Emphasis::chosen});
  }
  if (later || now) {
    send(link, now);
    return PageExit::to_match;
  }
  return goes_back ? PageExit::to_menu : PageExit::none;
}

void SetupPage::draw_course() {
  line_label("Mode", setup_label_width);
  if (const int step = stepper("Mode", mode().title)) {
    choices_.mode = stepped(choices_.mode, step, modes_.size());
    choices_.map = 0;
    // Scores mean something else in each mode.
    choices_.score_limit = choices_.mode == 0 ? before_.score_limit : std::nullopt;
    choices_.seconds = mode().name == party_name ? 60 * party_match_minutes : before_.seconds;
  }
  line_label("Map", setup_label_width);
  const char* unchosen = choices_.mode == 0 ? "As it is" : "Maps in turn";
  const int step =
      stepper("Map", choices_.map == 0 ? unchosen : mode().maps[choices_.map - 1].title);
  choices_.map = stepped(choices_.map, step, mode().maps.size() + 1);
}

void SetupPage::draw_rules() {
  auto& [mode, map, score_limit, seconds, bots, bot_level, monsters] = choices_;
  line_label("Score limit", setup_label_width);
  step_limit(
      score_limit,
      stepper("Score limit", limit_words(score_limit, std::to_string(score_limit.value_or(0)))),
      score_limits);
  line_label("Time limit", setup_label_width);
  step_limit(seconds,
             stepper("Time limit",
                     limit_words(seconds, clock_text(std::chrono::seconds{seconds.value_or(0)}))),
             time_limits);
  line_label("Bots", setup_label_width);
  if (const int step =
          stepper("Bots", bots < 2 ? "None" : fmt::format("Fill up to {} players", bots))) {
    // A room of one has no place for a bot.
    bots = std::clamp(std::max(bots, 1) + step, 1, bots_range.most + 1);
    if (bots == 1) bots = 0;
  }
  line_label("Bot level", setup_label_width);
  bot_level = stepped(bot_level, stepper("Bot level", bot_levels.at(bot_level)), bot_levels.size());
  line_label("Monsters", setup_label_width);
  if (toggle("Monsters", monsters)) monsters = !monsters;
  ImGui::SameLine();
  write_in(blank(0, widget_height), "Where players fight each other", small_print);
}

void SetupPage::send(Link& link, bool now) const {
  using Request = proto::admin::Request;
  Request request;
  request.set_command(Request::SET);
  const auto set = [&](const char* key, const std::optional<std::string>& word) {
    auto& setting = *request.add_settings();
    setting.set_key(key);
    if (word) setting.add_words(*word);
  };
  const auto in_words = [](std::optional<int> limit, std::string_view unit) {
    return limit ? std::optional{fmt::format("{}{}", *limit, unit)} : std::nullopt;
  };
  if (choices_.mode != 0 && mode().name == party_name) {
    set("playlist", party_playlist());
  } else if (choices_.mode != 0) {
    set("pack", mode().name);
    if (choices_.map != 0) set("map", mode().maps[choices_.map - 1].name);
  }
  if (choices_.score_limit != before_.score_limit)
    set("score_limit", in_words(choices_.score_limit, ""));
  if (choices_.seconds != before_.seconds) set("time_limit", in_words(choices_.seconds, " s"));
  if (choices_.bots != before_.bots) set("bots", std::to_string(choices_.bots));
  if (choices_.bot_level != before_.bot_level)
    set("bot_level", std::string{bot_levels.at(choices_.bot_level)});
  if (choices_.monsters != before_.monsters) set("monsters", choices_.monsters ? "true" : "false");

  const bool picks_map = choices_.mode == 0 && choices_.map != 0;
  request.set_now(now && !picks_map);
  if (request.settings_size() > 0) link.command(request);
  if (!picks_map) return;
  // One map of the mode as it is leaves the room's playlist alone.
  request.Clear();
  request.set_command(Request::MAP);
  request.set_subject(mode().maps[choices_.map - 1].name);
  request.set_later(!now);
  link.command(request);
}

}  // namespace fracas::screens
