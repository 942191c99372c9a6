#include "client/screens/menu/room_browser.hpp"

#include "client/screens/gui/panels.hpp"
#include "client/view/wording.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {

void RoomBrowser::update(Instant now) {
  if (browser_.update(now)) rooms_ = rooms_matching(browser_.servers(), search_, course_of);
  if (std::exchange(reported_rooms_, rooms_.size()) != rooms_.size())
    diagnostic(Severity::debug, {}, "listing {} rooms", rooms_.size());
  for (auto& [server, ping] : pings_) {
    if (!ping.query) continue;
    if (const auto answer = ping.query->update(now))
      ping = {nullptr, *answer ? fmt::format("{} ms", (*answer)->ping.count()) : "no answer"};
  }
}

std::optional<Invite> RoomBrowser::draw_search_line() {
  text_field("Search", search_,
             {.hint = "Search by name, mode or map", .width = width_left() - 220});
  if (ImGui::IsItemEdited()) rooms_ = rooms_matching(browser_.servers(), search_, course_of);
  ImGui::SameLine();
  const std::optional<FoundRoom> best = best_room(rooms_);
  const bool plays =
      button("Quick play", {.emphasis = best ? Emphasis::chosen : Emphasis::disabled});
  return plays && best ? std::optional{best->invite()} : std::nullopt;
}

std::optional<Invite> RoomBrowser::draw_rooms() {
  paragraph(client_.hubs().empty() ? "On your network" : "On your network and your hubs",
            {TextSize::small, palette::gold});
  for (const std::string& trouble : browser_.troubles())
    paragraph(trouble, {TextSize::small, palette::harm});
  if (rooms_.empty() && !browser_.servers().empty()) {
    paragraph("No room fits that search.", small_print);
  } else if (rooms_.empty()) {
    paragraph(fmt::format(
                  "No game so far.{}",
                  client_.hubs().empty() ? " Name a hub in Settings to see public ones too." : ""),
              small_print);
  }
  std::optional<Invite> chosen;
  visible_rows(rooms_.size(), [&](std::size_t row) {
    if (draw_room(rooms_[row])) chosen = rooms_[row].invite();
  });
  return chosen;
}

bool RoomBrowser::draw_room(const FoundRoom& found) {
  const auto& [invite, info, is_local] = *found.server;
  const Hotspot row = hotspot(info.name, width_left() - 110, widget_height);
  fill(row.area, theme::raised);
  if (row.lit) outline(row.area, palette::paper);
  const Rect words = row.area.strip(0.02F, 0.98F);
  write_in(words.strip(0, 0.32F),
           info.rooms.size() > 1
               ? fmt::format("{} · {}", isolated(info.name), isolated(found.room->name))
               : info.name);
  write_in(words.strip(0.33F, 0.67F), course_of(*found.room), small_print);
  write_in(words.strip(0.68F, 1),
           info.speaks_our_protocol ? attendance_of(*found.room) : "needs Fracas " + info.release,
           {TextSize::small, palette::paper, Align::right});
  ImGui::SameLine();
  if (is_local) {
    write_in(blank(0, widget_height), "nearby", {TextSize::small, palette::heal, Align::centre});
  } else {
    draw_ping(*found.server);
  }
  return row.pressed;
}

void RoomBrowser::draw_ping(const FoundServer& server) {
  const auto known = pings_.find(server.invite.server);
  const std::string caption = known == pings_.end() ? "" : known->second.words;
  if (button("Ping", {.text_size = TextSize::small, .caption = caption}))
    pings_[server.invite.server] = {std::make_unique<ServerQuery>(client_.network, server.invite)};
}

}  // namespace fracas::screens
