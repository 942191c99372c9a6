#include "client/screens/menu/join_page.hpp"

#include <algorithm>
#include <utility>

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/match_screen.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {

JoinPage::JoinPage(Client& client, std::string address)
    : client_(client), browser_(client), address_(std::move(address)) {
  if (const auto given = parse_destination(address_); !given && !address_.empty())
    complaint_ = given.error().message;
}

void JoinPage::update(Instant now) {
  browser_->update(now);
  for (auto& [address, listing] : listings_) {
    if (listing.query) listing.answer = listing.query->update(now);
    if (listing.answer) listing.query.reset();
  }
}

bool JoinPage::draw() {
  const Dialog dialog{"Join a server", 1040, 680};
  draw_address_line();
  if (const auto invite = browser_->draw_search_line()) join(*invite);
  {
    const ScrollBox list{"Servers", footer_height};
    const Profile profile = *client_.profile;
    std::vector<std::string> others = profile.recent;
    for (const std::string& favourite : profile.favourites) std::erase(others, favourite);
    draw_servers("Favourites", profile.favourites);
    draw_servers("Recent", others);
    if (const auto invite = browser_->draw_rooms()) join(*invite);
  }
  const bool stays = !button("Back", {.width = 140});
  ImGui::SameLine();
  if (button("Refresh", {.width = 140})) {
    listings_.clear();
    browser_.emplace(client_);
  }
  at_right(212);
  line_label("Only watch", 130);
  if (toggle("Only watch", spectate_)) spectate_ = !spectate_;
  return stays;
}

void JoinPage::draw_address_line() {
  const bool begins = std::exchange(was_refused_, false) || ImGui::IsWindowAppearing();
  const bool entered = text_field("Address", address_,
                                  {.hint = "An invite link, or host:port/room",
                                   .max_bytes = longest_pasted_link,
                                   .width = width_left() - 220,
                                   .takes_focus = begins});
  if (ImGui::IsItemEdited()) complaint_.clear();
  ImGui::SameLine();
  const bool keeps = button("Add to favourites", {.width = 50, .icon = Icon::star});
  ImGui::SameLine();
  const bool joins = button("Join", {.emphasis = Emphasis::chosen}) || entered;
  if (keeps || joins) {
    const auto address = parse_destination(address_);
    complaint_ = address ? "" : address.error().message;
    if (address_.empty()) complaint_ = "Paste an invite link, or type a server's address.";
    was_refused_ = !address;
    if (!address) diagnostic(Severity::debug, {}, "refused the address");
    if (address && joins) join(*address);
    if (address && keeps) {
      client_.profile.change(
          [&](Profile& profile) { set_favourite(profile, to_string(*address), true); });
    }
  }
  if (const auto& trouble = client_.profile.trouble()) {
    paragraph("Servers and scores aren't being saved. " + trouble->message,
              {TextSize::small, palette::harm});
  }
  if (!complaint_.empty()) paragraph(complaint_, {TextSize::small, palette::harm});
}

void JoinPage::draw_servers(std::string_view heading, const std::vector<std::string>& addresses) {
  if (!addresses.empty()) paragraph(heading, {TextSize::small, palette::gold});
  for (const std::string& text : addresses) {
    if (const auto address = parse_destination(text)) draw_server(text, *address);
  }
}

void JoinPage::draw_server(const std::string& text, const Destination& destination) {
  const IdScope scope{text};
  const std::string label = std::holds_alternative<Invite>(destination) ? "An invite link" : text;
  const bool favourite = std::ranges::count(client_.profile->favourites, text) > 0;
  if (button("Favourite", {.width = 44, .emphasis = chosen_if(favourite), .icon = Icon::star})) {
    client_.profile.change([&](Profile& profile) { set_favourite(profile, text, !favourite); });
  }
  ImGui::SameLine();
  const Hotspot row = hotspot(label, 0, widget_height);
  fill(row.area, theme::raised);
  if (row.lit) outline(row.area, palette::paper);
  if (row.pressed) join(destination);

  const auto& answer = listing_of(destination).answer;
  const ServerInfo* info = answer && *answer ? &**answer : nullptr;
  const Rect words = row.area.strip(0.02F, 0.98F);
  write_in(words.strip(0, info ? 0.44F : 0.84F), info ? info->name : label);
  if (info) write_in(words.strip(0.46F, 0.84F), label, small_print);
  std::string state = answer ? "no answer" : "asking";
  if (info) state = fmt::format("{} ms", info->ping.count());
  write_in(words, state, {TextSize::small, palette::paper, Align::right});

  ImGui::Indent(dp(54));
  if (answer && !info) paragraph(answer->error().message, small_print);
  // A link leads to one room.
  if (const auto* address = std::get_if<ServerAddress>(&destination); address && info) {
    visible_rows(info->rooms.size(),
                 [&](std::size_t room) { draw_room(*address, info->rooms[room]); });
  }
  ImGui::Unindent(dp(54));
}

void JoinPage::draw_room(const ServerAddress& server, const ListedRoom& room) {
  const Hotspot row = hotspot(room.name, 0, 30);
  fill(row.area, theme::sheet, 7);
  if (row.lit) outline(row.area, palette::paper, 7);
  if (row.pressed) join(ServerAddress{server.host, server.port, room.name});
  const Rect words = row.area.strip(0.02F, 0.98F);
  write_in(words.strip(0, 0.24F), room.name, {TextSize::small});
  write_in(words.strip(0.25F, 0.63F), course_of(room), small_print);
  write_in(words.strip(0.64F, 1), attendance_of(room),
           {TextSize::small, palette::paper, Align::right});
}

const JoinPage::Listing& JoinPage::listing_of(Destination destination) {
  if (auto* address = std::get_if<ServerAddress>(&destination)) address->room.clear();
  const auto [place, is_new] = listings_.try_emplace(to_string(destination));
  if (is_new) place->second.query = std::make_unique<ServerQuery>(client_.network, destination);
  return place->second;
}

void JoinPage::join(const Destination& destination) {
  open_match(client_, {.place = destination, .spectate = spectate_});
}

}  // namespace fracas::screens
