#include "client/screens/match/connect_screen.hpp"

#include <algorithm>
#include <utility>

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/match_screen.hpp"
#include "client/screens/menu/menu_screen.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/base/plural.hpp"

namespace fracas::screens {
namespace {

// Returns whether the first of the two was pressed. The second goes back to the menu.
bool go_on_or_back(Client& client, std::string_view label, bool going_on_is_usual) {
  ImGui::Spacing();
  const float width = share_of_line(2);
  const auto look = [&](bool usual) {
    return ButtonLook{.width = width, .emphasis = usual ? Emphasis::primary : Emphasis::plain};
  };
  const bool goes_on = button(label, look(going_on_is_usual));
  ImGui::SameLine();
  if (button("Back to the menu", look(!going_on_is_usual))) open_menu(client);
  return goes_on;
}

std::string words_for(const Destination& destination) {
  return std::holds_alternative<Invite>(destination) ? "Trying every way to the game."
                                                     : to_string(destination);
}

auto seconds_until(Instant moment, Instant now) {
  return std::chrono::ceil<std::chrono::seconds>(std::max(moment - now, Duration{})).count();
}

}  // namespace

bool ConnectScreen::is_shut() const {
  return !session_.live_link() || session_.connection()->changed_key();
}

bool ConnectScreen::wants_password() const {
  return session_.ending() && session_.ending()->refusal == RefusalReason::wrong_password;
}

void ConnectScreen::update() {
  if (!session_.ending() || std::exchange(reported_, true)) return;
  if (session_.request().from_command_line && !session_.has_entered() && !wants_password()) {
    client_.exit = fail("{}", session_.ending()->words);
  } else {
    diagnostic(Severity::info, {}, "{}", session_.ending()->words);
  }
}

void ConnectScreen::draw() {
  draw_menu_backdrop(client_);
  dim_backdrop(0.5F);
  Connection* connection = session_.connection();
  if (wants_password()) {
    draw_password_prompt();
  } else if (session_.ending()) {
    draw_ending();
  } else if (connection && connection->changed_key()) {
    draw_changed_key(*connection);
  } else {
    draw_wait();
  }
}

void ConnectScreen::draw_wait() {
  const auto* destination = std::get_if<Destination>(&session_.request().place);
  const char* first_heading = destination ? "Joining" : "Starting";
  const Dialog dialog{session_.has_entered() ? "Next mode" : first_heading};
  const Connection* connection = session_.connection();
  const auto transfer = connection ? connection->link().pack_transfer() : std::nullopt;
  paragraph(destination ? words_for(*destination) : "Setting up the match.",
            {.colour = palette::muted});
  if (transfer && transfer->size > 0) {
    progress_bar(static_cast<float>(transfer->received) / static_cast<float>(transfer->size));
  }
  if (button("Cancel")) open_menu(client_);
}

void ConnectScreen::draw_changed_key(Connection& connection) {
  const Dialog dialog{"This server's key has changed", 780};
  paragraph(connection.explain_changed_key(), {TextSize::small});
  if (go_on_or_back(client_, "Accept the new key", false)) connection.accept_changed_key();
}

void ConnectScreen::draw_password_prompt() {
  const Dialog dialog{"Password"};
  const bool tried = !session_.request().password.empty();
  paragraph(tried ? "That password was wrong." : "This room has a password.",
            {.colour = tried ? palette::harm : palette::paper});
  const bool entered = text_field("Password", password_,
                                  {.secret = true, .takes_focus = ImGui::IsWindowAppearing()});
  if (go_on_or_back(client_, "Join", true) || entered) {
    open_match(client_, {session_.request().place, password_, session_.request().spectate});
  }
}

void ConnectScreen::draw_ending() {
  const Dialog dialog{session_.has_entered() ? "Disconnected" : "Couldn't get in", 620};
  paragraph(session_.ending()->words);
  if (session_.ending()->refusal == RefusalReason::members_only && button("Copy my identity"))
    ImGui::SetClipboardText(to_hex(client_.identity->fingerprint()).c_str());
  const auto* place = std::get_if<Destination>(&session_.request().place);
  if (place && std::holds_alternative<ServerAddress>(*place) && !session_.has_entered() &&
      button("Change the address")) {
    open_menu(client_, MenuPage::join, to_string(*place));
  }
  if (go_on_or_back(client_, "Try again", false)) {
    PlayRequest request = session_.request();
    request.from_command_line = false;
    open_match(client_, request);
  }
}

void draw_reconnection(const Connection& connection, Instant now) {
  dim_backdrop(0.4F);
  const Panel panel{"Reconnecting", {.width = 560, .takes_input = false}};
  paragraph("Reconnecting", {TextSize::heading, palette::gold});
  paragraph(connection.trouble().empty() ? "Nothing is coming from the server."
                                         : connection.trouble());
  const Instant gives_up_at = connection.link().gives_up_at();
  paragraph(fmt::format("Trying for {}. You will get your character back.",
                        counted(seconds_until(gives_up_at, now), "more second")),
            small_print);
  progress_bar(std::chrono::duration<float>(gives_up_at - now) / grace_period);
  paragraph("You can leave through the menu.", small_print);
}

}  // namespace fracas::screens
