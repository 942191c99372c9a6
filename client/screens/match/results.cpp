#include "client/screens/match/results.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/lobby_panel.hpp"
#include "client/screens/match/podium.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/screens/match/watching.hpp"
#include "client/screens/replay/clip_jobs.hpp"
#include "client/screens/replay/replay_files.hpp"
#include "client/view/verdict.hpp"
#include "client/view/wording.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/base/plural.hpp"

namespace fracas::screens {
namespace {

constexpr Ticks last_blow_time{45};
constexpr std::chrono::seconds log_news_time{8};
constexpr std::size_t rows_of_scores = 6;
constexpr std::size_t lines_of_tally = 3;
constexpr float tally_label_width = 140;
constexpr float table_width = 550;
constexpr float stage_height = 236;
constexpr float podium_share = 0.42F;  // of the stage's width, beside the finale

// In one line: the best few, with oneself always among them.
void draw_tally(const Link& link) {
  const EveningTally& tally = link.bulletin().tally;
  if (tally.lines.empty()) return;
  write_in(blank(tally_label_width, 28), "After " + counted(tally.matches, "match", "matches"),
           small_print);
  const Standing* own = find_standing(link.standings(), link.player());
  const auto own_line =
      std::ranges::find(tally.lines, own ? own->alias : 0, &EveningTally::Line::alias);
  const std::size_t shown = std::min(tally.lines.size(), lines_of_tally);
  ImGui::SameLine();
  const float width = share_of_line(lines_of_tally);
  for (std::size_t place = 0; place < shown; ++place) {
    auto line = tally.lines.begin() + static_cast<std::ptrdiff_t>(place);
    if (place + 1 == shown && own_line != tally.lines.end()) line = std::max(line, own_line);
    const auto first_equal =
        std::ranges::find(tally.lines, line->points, &EveningTally::Line::points);
    if (place > 0) ImGui::SameLine();
    const Rect chip = blank(width, 28);
    fill(chip, line == own_line ? faded(palette::gold, 0.22F) : faded(theme::raised, 0.25F), 7);
    const sf::Color colour = line == own_line ? palette::gold : palette::paper;
    std::string standing = counted(line->points, "point");
    if (line->gained > 0) standing += fmt::format(" (+{})", line->gained);
    standing += ", " + counted(line->wins, "win");
    Rect inside = chip.strip(0.03F, 0.97F);
    write_in(inside, standing, {TextSize::small, colour, Align::right});
    inside.max.x -= measure(standing, TextSize::small).x + dp(8);
    write_in(inside,
             fmt::format("{}. {}", first_equal - tally.lines.begin() + 1, isolated(line->name)),
             {.colour = colour});
  }
}

// A server names the file, so it must not replace one that is there.
Result<std::filesystem::path> save_log(const DownloadedLog& log) {
  std::filesystem::path file = unused_name(saved_logs_folder() / log.name);
  return write_file(file, log.bytes).map([&] { return file; });
}

}  // namespace

bool Results::are_due(const Scene& scene) {
  return scene.match.verdict != Verdict::undecided &&
         scene.tick >= scene.match.ended_at.number + static_cast<double>(last_blow_time.count());
}

void Results::update(Link& link, Instant now) {
  if (const EveningTally& tally = link.bulletin().tally;
      std::exchange(tallied_, tally.matches) != tally.matches) {
    for (const EveningTally::Line& line : tally.lines)
      diagnostic(Severity::debug, {}, "after {} matches [{}] has {} points", tally.matches,
                 line.name, line.points);
  }
  if (const auto log = link.take_log()) take_log(*log, now);
  if (std::exchange(match_number_, link.match_number()) != link.match_number() || !own_) {
    own_.emplace(client_, link.pack());
    finale_.reset();
    shown_for_.reset();
  }
  own_->follow(link);
  if (link.scene()->match.verdict != Verdict::undecided) take_debrief(link);
  if (!are_due(*link.scene()) || shown_for_) return;
  shown_for_ = Duration{};
  own_->record(link);
  ballot_.forget_vote();
  for (Saving* saving : {&replay_, &best_moment_}) {
    if (*saving == Saving::done) *saving = Saving::offered;
  }
}

void Results::take_debrief(Link& link) {
  const Debrief debrief = link.take_debrief();
  if (debrief.marksmanship) own_->take(link, *debrief.marksmanship);
  if (debrief.finale.empty() || finale_) return;
  auto finale = read_finale(debrief.finale, *link.pack());
  if (!finale) {
    diagnostic(Severity::debug, {}, "the finale can't be shown: {}", finale.error().message);
    return;
  }
  diagnostic(Severity::debug, {}, "the finale has {} ticks in {} bytes", finale->steps.size(),
             debrief.finale.size());
  finale_.emplace(link.pack(), std::move(*finale));
}

void Results::take_log(const Result<DownloadedLog>& log, Instant now) {
  log_news_ = log ? "" : log.error().message;
  log_news_at_ = now;
  if (best_moment_ == Saving::awaits_log) {
    if (log) client_.exports.add("the best moment", best_moment_job(log->bytes, player_));
    best_moment_ = log ? Saving::done : Saving::offered;
  }
  if (replay_ == Saving::awaits_log) {
    const auto saved = log.and_then(save_log);
    log_news_ = saved ? "Saved among your replays, as " + saved->filename().string()
                      : saved.error().message;
    replay_ = saved ? Saving::done : Saving::offered;
  }
  if (!log_news_.empty()) diagnostic(Severity::debug, {}, "{}", log_news_);
}

void Results::draw_stage(const Link& link, Duration elapsed) {
  shown_for_ = shown_for_.value_or(Duration{}) + elapsed;
  const Rect stage = blank(0, stage_height);
  Rect podium = stage.strip(0.5F - podium_share / 2, 0.5F + podium_share / 2);
  if (finale_) {
    podium = stage.strip(0, podium_share);
    finale_->draw(client_, {{podium.max.x + dp(10), stage.min.y}, stage.max}, link.standings(),
                  elapsed);
  }
  draw_podium(client_, podium, scores_of(link), *shown_for_);
}

void Results::draw(Link& link, bool takes_input, bool log_is_here, Duration elapsed) {
  dim_backdrop(0.45F);
  const Panel panel{"Results", {.width = 1240, .takes_input = takes_input}};
  paragraph(verdict_words(*link.pack(), link.scene()->match, link.standings(), link.player()),
            {TextSize::title, palette::gold, Align::centre, true});
  own_->draw(link);
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Columns(2, "Halves", /*border=*/false);
  ImGui::SetColumnWidth(0, std::max(width - dp(table_width), width / 2));
  draw_stage(link, elapsed);
  ImGui::NextColumn();
  draw_leaders(scores_of(link), rows_of_scores);
  ImGui::Columns(1);
  draw_tally(link);
  ballot_.draw(link);
  draw_foot(link, log_is_here);
}

void Results::draw_foot(Link& link, bool log_is_here) {
  const Scene& scene = *link.scene();
  const Pack& pack = *link.pack();
  const double ticks_left = scene.match.ended_at.number +
                            static_cast<double>(pack.rules.results_time.count()) - scene.tick;
  const Rect foot = blank(std::max(width_left() - 640, 1.F), widget_height);
  write_in(foot,
           fmt::format("{} in {:.0f}", link.bulletin().terms.needs_ready ? "Lobby" : "Next match",
                       std::ceil(std::max(ticks_left, 1.) / ticks_per_second)),
           {.colour = palette::muted});
  const bool offers_more = link.is_alone() || may_get_ready(link);
  at_right(offers_more ? 410 : 200);
  const float first_button = ImGui::GetCursorPosX();
  if (log_is_here) {
    write_in(blank(200, widget_height), "Kept in Replays",
             {TextSize::small, palette::muted, Align::centre});
  } else {
    offer_saving(link, "Save replay", replay_);
  }
  if (offers_more) {
    ImGui::SameLine();
    if (!may_get_ready(link)) {
      if (button("Play again", {.width = 200})) link.call_vote(Proposal::restart);
    } else if (button("Ready", {.width = 200, .emphasis = chosen_if(link.is_ready())})) {
      link.set_ready(!link.is_ready());
    }
  }
  // It stands first and comes last, so that the keyboard's focus begins on the others.
  ImGui::SameLine(first_button - dp(210));
  if (offer_saving(link, "Save best moment", best_moment_)) player_ = link.player();
}

bool Results::offer_saving(Link& link, std::string_view label, Saving& saving) {
  const Emphasis emphasis = saving == Saving::offered ? Emphasis::plain : Emphasis::disabled;
  if (!button(label, {.width = 200, .emphasis = emphasis})) return false;
  link.request_log();
  saving = Saving::awaits_log;
  return true;
}

void Results::draw_download(const Link& link, Instant now) const {
  if (const auto transfer = link.log_transfer()) {
    const std::size_t percent = 100 * transfer->received / std::max<std::size_t>(transfer->size, 1);
    notice("Download", fmt::format("Fetching the replay: {}%", percent), 14);
  } else if (!log_news_.empty() && now < log_news_at_ + log_news_time) {
    notice("Download", log_news_, 14);
  }
}

}  // namespace fracas::screens
