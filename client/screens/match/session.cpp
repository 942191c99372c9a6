#include "client/screens/match/session.hpp"

#include <utility>

#include "shared/base/diagnostics.hpp"

namespace fracas::screens {

Session::Session(Client& client, PlayRequest request)
    : client_(client), request_(std::move(request)) {}

void Session::update(Instant now, const Controls& controls) {
  if (ending_) return;
  // Begun here, when the screen before is gone and any server of its has freed the port.
  if (std::holds_alternative<LocalMatch>(request_.place)) {
    if (!server_)
      server_.emplace(server_arguments(request_, client_, identity().fingerprint()),
                      request_.password);
    server_->poll();
    for (const AuthorNote& note : server_->take_notes()) author_panel_.add(note, now);
    if (server_->failure()) ending_ = {.words = server_->failure()->message};
    const auto& listening = server_->listening();
    if (listening && !connection_)
      connect(Invite{.server = {listening->key}, .addresses = {{"127.0.0.1", listening->port}}});
  } else if (!connection_) {
    connect(std::get<Destination>(request_.place));
  }
  if (!connection_ || ending_) return;

  connection_->link().dress(client_.settings->appearance);
  connection_->update(now, controls);
  const Link& link = connection_->link();
  if (link.phase() == LinkPhase::ended) ending_ = link.ending();
  if (!live_link() || std::exchange(has_entered_, true)) return;
  diagnostic(Severity::debug, {}, "entered room {}", link.room());
  // A link is a secret, and most end with their evening.
  if (const auto* address = std::get_if<ServerAddress>(&connection_->destination()))
    client_.profile.change([&](Profile& profile) { note_visit(profile, to_string(*address)); });
}

Link* Session::live_link() const {
  return !ending_ && connection_ && connection_->link().scene() ? &connection_->link() : nullptr;
}

bool Session::is_hosting() const {
  const auto* local = std::get_if<LocalMatch>(&request_.place);
  return local && local->public_port;
}

const Identity& Session::identity() {
  if (!client_.identity) {
    auto claimed = Identity::claim(identities_folder(), client_.player_name());
    if (!claimed) {
      diagnostic(Severity::warning, {}, "{}; servers won't know you again after this run",
                 claimed.error().message);
    }
    client_.identity.emplace(claimed ? std::move(*claimed) : Identity::throw_away());
  }
  return *client_.identity;
}

void Session::connect(const Destination& destination) {
  connection_ =
      std::make_unique<Connection>(client_.network, identity(), destination,
                                   LinkSettings{.name = client_.player_name(),
                                                .password = request_.password,
                                                .spectate = request_.spectate,
                                                .appearance = client_.settings->appearance});
}

}  // namespace fracas::screens
