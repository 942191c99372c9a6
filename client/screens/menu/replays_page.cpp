#include "client/screens/menu/replays_page.hpp"

#include <algorithm>

#include <fmt/chrono.h>

#include "client/screens/gui/panels.hpp"
#include "client/screens/replay/replay_screen.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/log/block.hpp"

namespace fracas::screens {

ReplaysPage::ReplaysPage(Client& client) : client_(client) {
  add_logs_in(data_folder() / "logs");
  add_logs_in(saved_logs_folder());
  std::ranges::sort(logs_, std::greater{}, &Listed::written);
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
  const Dialog dialog{"Replays", 900, 640};
  if (!complaint_.empty()) paragraph(complaint_, {TextSize::small, palette::harm});
  {
    const ScrollBox list{"Logs", footer_height};
    if (logs_.empty()) paragraph("Every match that you play here is kept for you.", small_print);
    visible_rows(logs_.size(), [&](std::size_t row) { draw_log(logs_[row]); });
  }
  const bool stays = !button("Back", {.width = 140});
  ImGui::SameLine();
  write_in(blank(0, widget_height), "In " + data_folder().string(),
           {TextSize::small, palette::muted, Align::right});
  return stays;
}

void ReplaysPage::draw_log(Listed& log) {
  if (!log.summary) log.summary = summarise_log(log.file);
  const std::string name = log.file.filename();
  const Hotspot row = hotspot(name, 0, widget_height);
  fill(row.area, row.lit ? theme::raised : theme::sheet);
  if (row.lit) outline(row.area, palette::paper);
  const Rect words = row.area.strip(0.02F, 0.98F);
  if (const auto& summary = *log.summary) {
    const std::time_t started = std::chrono::system_clock::to_time_t(summary->started);
    const std::tm local = fmt::localtime(started);
    write_in(words.strip(0, 0.48F), fmt::format("{} · {}", summary->pack, summary->map));
    write_in(words.strip(0.5F, 0.76F), fmt::format("{:%Y-%m-%d  %H:%M}", local), small_print);
    write_in(words, (summary->complete ? "" : "cut short · ") + clock_text(summary->length),
             {TextSize::small, palette::paper, Align::right});
  } else {
    write_in(words.strip(0, 0.76F), name, small_print);
    write_in(words, "can't be read", {TextSize::small, palette::harm, Align::right});
  }
  if (!row.pressed) return;
  if (const auto opened = open_replay(client_, log.file, Tick{}); !opened) {
    complaint_ = opened.error().message;
  }
}

}  // namespace fracas::screens
