#include "tests/netsim/simulation.hpp"

#include <algorithm>

#include "proto/wire.pb.h"
#include "shared/wire/pack_manifest.hpp"

namespace fracas::netsim {

Simulation::Simulation(RoomSettings settings, Beginning beginning)
    : random{beginning.seed},
      settings_(std::move(settings)),
      beginning_(beginning),
      now_(beginning.time),
      next_tick_at_(beginning.time) {
  start_server();
}

Peer& Simulation::add_peer(LinkSettings settings, Weather weather) {
  settings.first_packet = beginning_.first_count;
  const auto number = static_cast<std::uint16_t>(peers.size() + 1);
  Peer& peer = peers.emplace_back(std::move(settings), number, random.next());
  peer.weather = weather;
  const SharedPack& pack = settings_.playlist.front().pack;
  if (!first_manifest_) first_manifest_ = manifest_of(*pack).digest;
  peer.cache.keep(*first_manifest_, pack);
  peer.next_frame_at = now_ + up_to(random, peer.frame_time);
  ports_[number] = &peer;
  return peer;
}

void Simulation::kill_server() {
  room_.reset();
  for (auto& [connection, route] : routes_) route.stream->closed_by_server = true;
  routes_.clear();
}

void Simulation::start_server(std::optional<Inheritance> inheritance) {
  RoomOutlet& outlet = *this;
  room_.emplace(settings_,
                RoomStart{.seed = random.next(),
                          .inheritance = std::move(inheritance),
                          .first_count = beginning_.first_count,
                          .evening = tape.evening},
                outlet, tape, tape);
}

const Entity& Simulation::character(const Peer& peer) const {
  return character_of(world(), *find_player(world(), peer.link().player()));
}

void Simulation::run(Duration span) {
  for (const Instant end = now_ + span; now_ < end;) advance();
}

bool Simulation::run_until(const std::function<bool()>& condition, Duration limit) {
  for (const Instant end = now_ + limit; !condition(); advance()) {
    if (now_ >= end) return false;
  }
  return true;
}

bool Simulation::run_until_joined(Duration limit) {
  const auto has_joined = [&](const Peer& peer) {
    const Link& link = peer.link();
    return link.phase() == LinkPhase::ended ||
           (link.phase() == LinkPhase::playing &&
            (peer.spectates() || (link.own() && link.room_phase() >= Phase::playing)));
  };
  return run_until([&] { return std::ranges::all_of(peers, has_joined); }, limit);
}

// To the next tick of the server, or the next frame of any peer if that is sooner.
void Simulation::advance() {
  now_ = next_tick_at_;
  for (const Peer& peer : peers) now_ = std::min(now_, peer.next_frame_at);
  for (Peer& peer : peers) {
    if (peer.next_frame_at > now_) continue;
    peer.next_frame_at += peer.frame_time;
    peer.run_frame(now_, room_.has_value());
  }
  if (next_tick_at_ > now_) return;
  next_tick_at_ += std::chrono::duration_cast<Duration>(Ticks{1});
  if (!room_) return;
  for (Peer& peer : peers) serve(peer);
  for (auto& [connection, route] : routes_) {
    if (route.stream->closed_by_client && route.peer->weather.tcp) room_->stream_closed(connection);
  }
  room_->tick(now_, behind);
  if (room_->status().phase < Phase::playing) tape.first_due = tape.outcomes.size();
  for (auto& [connection, route] : routes_) {
    route.stream->down.flush(route.peer->weather, now_, random);
  }
  if (after_tick) after_tick();
}

void Simulation::serve(Peer& peer) {
  while (const auto datagram = peer.up.receive(now_)) {
    room_->receive_datagram(datagram->client, datagram->bytes, now_);
  }
  while (peer.stream && !peer.stream->closed_by_server) {
    const auto message = peer.stream->up.receive(peer.weather, now_, random);
    if (!message) break;
    if (peer.stream->connection == ConnectionId::none) {
      greet(peer, *message);
    } else {
      room_->receive_message(peer.stream->connection, *message, now_);
    }
  }
}

void Simulation::greet(Peer& peer, std::string_view message) {
  proto::ClientMessage parsed;
  parsed.ParseFromString(std::string(message));
  const proto::JoinRequest& join = parsed.hello().join();
  Stream& stream = *peer.stream;
  stream.connection = ConnectionId{random.next()};
  routes_[stream.connection] = {&peer, peer.stream};
  const Applicant applicant{stream.connection,
                            {peer.identity, join.window()},
                            stream.secret,
                            peer.address,
                            join.name(),
                            join.password(),
                            join.spectate(),
                            false,
                            appearance_from(join.appearance())};
  if (const std::optional<Refusal> refusal = room_->admit(applicant, now_)) {
    stream.down.send(refusal_message(*refusal));
    close(stream.connection);
  }
}

void Simulation::send_datagram(const Address& to, std::string_view datagram) {
  const Datagram sent{to, std::string(datagram)};
  if (tap) tap(sent);
  const auto peer = ports_.find(to.port % port_step);
  if (peer == ports_.end() || !peer->second->weather.udp_down) return;
  peer->second->down.send(sent, peer->second->weather, now_, random);
}

void Simulation::send_message(ConnectionId to, std::shared_ptr<const std::string> message) {
  routes_.at(to).stream->down.send(*message);
}

void Simulation::send_snapshot(ConnectionId to, std::string message) {
  routes_.at(to).stream->down.send(std::move(message), true);
}

void Simulation::close(ConnectionId connection) {
  routes_.at(connection).stream->closed_by_server = true;
  routes_.erase(connection);
}

}  // namespace fracas::netsim
