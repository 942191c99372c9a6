#include "client/screens/match/invite_page.hpp"

#include "client/screens/gui/panels.hpp"
#include "proto/admin.pb.h"

namespace fracas::screens {
namespace {

constexpr float switch_label_width = 420;

proto::admin::Request invite_request() {
  proto::admin::Request request;
  request.set_command(proto::admin::Request::INVITE);
  return request;
}

void draw_way_in(Link& link, std::string_view label, const char* key, bool is_on) {
  line_label(label, switch_label_width);
  if (!toggle(label, is_on)) return;
  proto::admin::Request request = invite_request();
  auto& setting = *request.add_settings();
  setting.set_key(key);
  setting.add_words(is_on ? "false" : "true");
  link.command(request);
}

void draw_ways_in(Link& link, const Invitation& invitation) {
  paragraph(invitation.reach);
  paragraph(fmt::format("On your network the game shows up by itself, and its address is {}.",
                        invitation.address),
            small_print);
  draw_way_in(link, "Open the router for friends outside", "port_mapping", invitation.port_mapping);
  if (!invitation.router.empty()) paragraph(invitation.router, small_print);
  if (invitation.hub.empty()) {
    paragraph("With a hub named in Settings, your next game needs no open port.", small_print);
    return;
  }
  draw_way_in(link, "List the game for anybody to join", "listed", invitation.listed);
  paragraph(invitation.hub, small_print);
}

}  // namespace

bool InvitePage::draw(Link& link) {
  const Instant now = std::chrono::steady_clock::now();
  if (session_.is_hosting() && now >= next_question_at_) {
    next_question_at_ = now + std::chrono::seconds{1};
    link.command(invite_request());
  }
  const std::optional<Invitation>& invitation = link.bulletin().invitation;
  if (session_.is_hosting() && !invitation) return true;

  const Dialog dialog{"Invite friends", 800};
  paragraph("Paste this link into a chat. Friends click it, or paste it under Join a server.");
  draw_link(invitation ? invitation->link : to_string(session_.connection()->invite()));
  if (invitation) {
    draw_ways_in(link, *invitation);
    if (button("New link", {.width = 300, .caption = "New link, ending the old"})) {
      proto::admin::Request request = invite_request();
      request.set_renew(true);
      link.command(request);
    }
    ImGui::SameLine();
  }
  return !button("Back", {.caption = "To the game"});
}

void InvitePage::draw_link(const std::string& link) {
  const Rect plate = blank(width_left() - 200, widget_height);
  fill(plate, theme::well);
  // Its start gives nothing away to those who watch the screen.
  write_in(plate.grown(-dp(12)), link.substr(0, 40) + "…", {.colour = palette::gold});
  ImGui::SameLine();
  if (button("Copy link",
             {.emphasis = Emphasis::primary, .caption = copied_ == link ? "Copied" : ""})) {
    copied_ = link;
    ImGui::SetClipboardText(link.c_str());
  }
  if (!copied_.empty() && copied_ != link)
    paragraph("The link has changed since you copied it.", {TextSize::small, palette::gold});
}

}  // namespace fracas::screens
