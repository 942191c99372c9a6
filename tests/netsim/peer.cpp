#include "tests/netsim/peer.hpp"

#include <utility>

namespace fracas::netsim {

Peer::Peer(LinkSettings settings, std::uint16_t number, std::uint64_t seed)
    : identity(sha256(fmt::format("peer {}", number))),
      address{{{1}}, number},
      random{seed},
      settings_(std::move(settings)) {
  restart(settings_.window);
}

void Peer::restart(std::uint32_t window) {
  settings_.window = window;
  link_.emplace(settings_, *this, cache);
  cut_stream();
}

void Peer::cut_stream() {
  if (stream) std::exchange(stream, nullptr)->closed_by_client = true;
  link_->stream_closed();
}

void Peer::dial(bool server_is_up) {
  if (!link_->wants_connection() || !server_is_up || !weather.tcp) {
    dial_done_at_.reset();
    return;
  }
  // One round trip for TCP and one for TLS.
  if (!dial_done_at_) dial_done_at_ = now_ + 2 * weather.round_trip;
  if (now_ < *dial_done_at_) return;
  dial_done_at_.reset();
  cut_stream();
  stream = std::make_shared<Stream>(Stream{.secret = sha256(fmt::format("{}", random.next())),
                                           .up = StreamPath{up.bottleneck()},
                                           .down = StreamPath{down.bottleneck()}});
  link_->connected(stream->secret, own_clock_);
}

void Peer::run_frame(Instant now, bool server_is_up) {
  own_clock_ = now_ == Instant{}
                   ? now
                   : own_clock_ + std::chrono::duration_cast<Duration>((now - now_) * (1 + drift));
  now_ = now;
  if (frozen) return;
  if (stream) {
    while (auto message = stream->down.receive(weather, now, random)) {
      if (tamper) tamper(*message);
      link_->receive_message(*message, own_clock_);
    }
    if (stream->closed_by_server && stream->down.is_empty() && weather.tcp) cut_stream();
  }
  while (const auto datagram = down.receive(now)) {
    if (datagram->client == address) link_->receive_datagram(datagram->bytes, own_clock_);
  }
  dial(server_is_up);

  if (hand) controls = hand(*this);
  link_->update(own_clock_, controls);
  if (const Scene* scene = link_->scene()) {
    for (const Outcome& outcome : scene->outcomes) {
      shown.push_back(outcome);
      showings.push_back({link_->pack().get(), link_->room_phase() == Phase::playing});
    }
  }
  if (stream) stream->up.flush(weather, now, random);
}

void Peer::send_message(std::string message) {
  if (stream) stream->up.send(std::move(message));
}

void Peer::send_datagram(std::string_view datagram) {
  if (tap) tap(datagram);
  if (weather.udp_up) up.send({address, std::string(datagram)}, weather, now_, random);
}

Peer::Hand restless_hand(bool attacks) {
  return [attacks](Peer& peer) {
    Controls controls = peer.controls;
    const auto times_a_second = [&](double count) {
      return chance(peer.random, count * std::chrono::duration<double>(peer.frame_time).count());
    };
    if (times_a_second(1.5)) controls.direction.x = peer.random.below(3) - 1;
    if (times_a_second(0.5)) controls.direction.y = peer.random.below(3) - 1;
    if (times_a_second(2)) controls.jump = !controls.jump;
    if (times_a_second(10)) controls.aim = Angle{peer.random.below(full_turn)};
    controls.pick = times_a_second(1);
    controls.attack = SkillId::none;
    const SharedPack& pack = peer.link().pack();
    if (attacks && pack && times_a_second(3)) {
      const Kind& kind = (*pack)[pack->player_kind];
      controls.attack = kind.weapons.empty() || chance(peer.random, 0.1) ? kind.second_skill
                                                                         : kind.weapons.front();
    }
    return controls;
  };
}

Peer::Hand hooking_hand() {
  return [hand = restless_hand()](Peer& peer) {
    peer.controls.jump = peer.controls.hook;
    Controls controls = hand(peer);
    controls.hook = std::exchange(controls.jump, false);
    if (controls.hook) controls.aim = degrees(225 + peer.random.below(91));
    return controls;
  };
}

}  // namespace fracas::netsim
