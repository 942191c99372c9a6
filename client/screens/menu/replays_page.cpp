#include "client/screens/menu/replays_page.hpp"

#include <algorithm>
#include <utility>

#include <fmt/chrono.h>

#include "client/replay/log_summary.hpp"
#include "client/screens/gui/panels.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/screens/replay/replay_files.hpp"
#include "client/screens/replay/replay_screen.hpp"
#include "client/view/verdict.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/record/match_log.hpp"

namespace fracas::screens {
namespace {

constexpr float log_row_height = 56;
constexpr float row_button_width = 96;

}  // namespace

std::string ReplaysPage::Listed::title() const {
  if (std::string given = title_of(file); !given.empty()) return given;
  return *description ? (*description)->course : file.filename().string();
}

ReplaysPage::ReplaysPage(Client& client) : client_(client) {
  add_logs_in(data_folder() / "logs");
  add_logs_in(saved_logs_folder());
  std::ranges::sort(logs_, std::greater{}, &Listed::written);
}

Result<ReplaysPage::Description> ReplaysPage::read_description(const std::filesystem::path& file) {
  const auto log = MatchLog::open(file);
  if (!log) return fail(log.error());
  return summarise(*log).map([&](const LogSummary& summary) {
    const std::time_t started = std::chrono::system_clock::to_time_t(summary.started);
    return Description{.course = course_title(*log->pack(), summary.match.map),
                       .started = fmt::format("{:%Y-%m-%d  %H:%M}", fmt::localtime(started)),
                       .length = (summary.complete ? "" : "cut short · ") +
                                 clock_text(summary.last - summary.first),
                       .result = verdict_words(*log->pack(), summary.match, summary.standings)};
  });
}

void ReplaysPage::add_logs_in(const std::filesystem::path& folder) {
  using Walker = std::filesystem::recursive_directory_iterator;
  std::error_code error;
  for (Walker entry{folder, error}; !error && entry != Walker{}; entry.increment(error)) {
    if (entry->path().extension() != logfile::extension) continue;
    std::error_code ignored;
    logs_.push_back({entry->path(), entry->last_write_time(ignored)});
  }
}

bool ReplaysPage::draw() {
  if (question_ == Question::none) return draw_list();
  if (question_ == Question::rename) {
    draw_renaming(logs_[asked_about_]);
  } else {
    draw_deleting(logs_[asked_about_]);
  }
  return true;
}

bool ReplaysPage::take(Control control) {
  if (question_ == Question::none || !goes_back(control)) return false;
  ask(Question::none);
  return true;
}

bool ReplaysPage::draw_list() {
  const Dialog dialog{"Replays", 1000, 640};
  draw_complaint();
  {
    const ScrollBox list{"Logs", footer_height};
    if (logs_.empty()) paragraph("Every match that you play here is kept for you.", small_print);
    visible_rows(logs_.size(), [&](std::size_t row) { draw_log(row); });
  }
  const bool stays = !button("Back", {.width = 140});
  ImGui::SameLine();
  write_in(blank(0, widget_height), "In " + data_folder().string(),
           {TextSize::small, palette::muted, Align::right});
  return stays;
}

void ReplaysPage::draw_log(std::size_t row) {
  Listed& log = logs_[row];
  if (!log.description) log.description = read_description(log.file);
  const Hotspot place = hotspot(log.file.filename().string(),
                                width_left() - 2 * (row_button_width + 10), log_row_height);
  fill(place.area, place.lit ? theme::raised : theme::sheet);
  if (place.lit) outline(place.area, palette::paper);
  const Rect upper = place.area.strip(0.02F, 0.98F).band(0.06F, 0.56F);
  const Rect lower = place.area.strip(0.02F, 0.98F).band(0.54F, 0.94F);
  write_in(upper.strip(0, 0.62F), log.title());
  if (const auto& words = *log.description) {
    const std::string course = log.title() == words->course ? "" : "  ·  " + words->course;
    write_in(lower.strip(0, 0.75F), words->started + course, small_print);
    write_in(upper.strip(0.63F, 1), words->result,
             {.colour = palette::gold, .align = Align::right});
    write_in(lower, words->length, {TextSize::small, palette::muted, Align::right});
  } else {
    write_in(upper, "can't be read", {TextSize::small, palette::harm, Align::right});
  }

  const ButtonLook look{
      .width = row_button_width, .height = log_row_height, .text_size = TextSize::small};
  ImGui::SameLine();
  if (button("Rename", look)) ask(Question::rename, row);
  ImGui::SameLine();
  if (button("Delete", look)) ask(Question::remove, row);
  if (!place.pressed) return;
  if (const auto opened = open_replay(client_, log.file, Tick{}); !opened) {
    complaint_ = opened.error().message;
  }
}

void ReplaysPage::ask(Question question, std::size_t row) {
  question_ = question;
  asked_about_ = row;
  complaint_.clear();
  if (question == Question::rename) typed_title_ = title_of(logs_[row].file);
}

void ReplaysPage::draw_renaming(Listed& log) {
  const Dialog dialog{"Rename this replay", 620};
  const std::string hint = log.title();
  const bool begins = std::exchange(was_refused_, false) || ImGui::IsWindowAppearing();
  const bool entered =
      text_field("Title", typed_title_,
                 {.hint = hint.c_str(), .max_bytes = max_title_bytes, .takes_focus = begins});
  draw_complaint();
  const ButtonLook look{.width = share_of_line(2)};
  if (button("Cancel", look)) ask(Question::none);
  ImGui::SameLine();
  if (!button("Rename", look) && !entered) return;
  if (const auto renamed = rename_log(log.file, typed_title_)) {
    log.file = *renamed;
    ask(Question::none);
  } else {
    complaint_ = renamed.error().message;
    was_refused_ = true;
  }
}

void ReplaysPage::draw_deleting(const Listed& log) {
  const Dialog dialog{"Delete this replay?", 620};
  paragraph(log.title());
  const auto& words = *log.description;
  if (words) {
    paragraph(fmt::format("{}    {}    {}", words->started, words->length, words->result),
              small_print);
  }
  paragraph("It can't be brought back.", small_print);
  draw_complaint();
  const float width = share_of_line(2);
  if (button("Keep it", {.width = width, .emphasis = Emphasis::primary})) ask(Question::none);
  ImGui::SameLine();
  if (!button("Delete it", {.width = width})) return;
  if (const auto deleted = delete_log(log.file)) {
    logs_.erase(logs_.begin() + static_cast<std::ptrdiff_t>(asked_about_));
    ask(Question::none);
  } else {
    complaint_ = deleted.error().message;
  }
}

void ReplaysPage::draw_complaint() const {
  if (!complaint_.empty()) paragraph(complaint_, {TextSize::small, palette::harm});
}

}  // namespace fracas::screens
