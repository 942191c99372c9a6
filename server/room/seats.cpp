#include "server/room/seats.hpp"

#include <algorithm>
#include <map>

#include "proto/wire.pb.h"
#include "shared/base/prefetch.hpp"
#include "shared/wire/names.hpp"

namespace fracas {
namespace {

constexpr Rate warning_rate{5, std::chrono::seconds{10}};

constexpr auto player_of = [](const std::unique_ptr<Seat>& seat) { return seat->player(); };

void send_standby(Seat& seat, bool asleep) {
  proto::ServerMessage message;
  message.mutable_standby()->set_idle(seat.role() == SeatRole::idle);
  message.mutable_standby()->set_asleep(asleep);
  if (ClientChannel* channel = seat.channel()) channel->stream().send(message);
}

}  // namespace

std::size_t Seats::count_players() const { return count(false); }

std::size_t Seats::count(bool spectator) const {
  return static_cast<std::size_t>(std::ranges::count(all(), spectator, &Seat::is_spectator));
}

Seat* Seats::find(PlayerId player) const {
  const auto found = std::ranges::lower_bound(seats_, player, {}, player_of);
  return found != seats_.end() && (*found)->player_ == player ? found->get() : nullptr;
}

Seat* Seats::find(const SeatKey& key) const {
  const auto found = std::ranges::find(seats_, key, &Seat::key_);
  return found != seats_.end() ? found->get() : nullptr;
}

Seat* Seats::find(ConnectionId connection) const {
  Seat* const* found = connections_.find(connection);
  return found ? *found : nullptr;
}

// ---- Coming and going ----

std::size_t Seats::places_for(bool spectator) const {
  return spectator ? room_.settings.max_spectators
                   : std::min(room_.settings.max_players, max_players);
}

// Somebody who has walked away; or else, where anybody may come in, the newest stranger from an
// address that holds more than half of the places.
Seat* Seats::seat_to_give_up(bool spectator, const IpAddress& from, std::size_t places) const {
  std::map<IpAddress, std::vector<Seat*>> by_address;
  for (Seat& seat : all()) {
    if (seat.is_spectator() != spectator) continue;
    if (seat.role_ == SeatRole::idle) return &seat;
    if (!seat.address().ip.is_wildcard() && seat.user_role_ == UserRole::none)
      by_address[subscriber_of(seat.address().ip)].push_back(&seat);
  }
  if (!room_.settings.password.empty()) return nullptr;
  const std::size_t own = by_address[subscriber_of(from)].size();
  for (const auto& [address, held] : by_address) {
    // Unless the newcomer's address would then hold more, and the two could trade for ever.
    if (held.size() * 2 <= places || held.size() <= own + 1) continue;
    const auto away = std::ranges::find_if(held, [&](Seat* seat) { return !is_present(*seat); });
    return away != held.end() ? *away : held.back();
  }
  return nullptr;
}

bool Seats::make_place(bool spectator, const IpAddress& from, UserRole role) {
  std::size_t places = places_for(spectator);
  std::size_t taken = count(spectator);
  if (!spectator && role == UserRole::none && room_.settings.reserved_slots > 0) {
    // Members take the reserved places first.
    const auto members = std::ranges::count_if(all(), [](const Seat& seat) {
      return !seat.is_spectator() && seat.user_role_ != UserRole::none;
    });
    const std::size_t reserved = std::min(room_.settings.reserved_slots, places);
    places -= reserved;
    taken -= std::min(static_cast<std::size_t>(members), reserved);
  }
  if (taken != places) return taken < places;
  Seat* seat = seat_to_give_up(spectator, from, places);
  if (!seat) return false;
  bench(*seat, SeatRole::spectator,
        {seat->role_ == SeatRole::idle ? RefusalReason::idle : RefusalReason::gave_way});
  return true;
}

Seat& Seats::insert(const Owner& owner, std::string_view name) {
  auto seat = std::make_unique<Seat>();
  seat->player_ = owner.player;
  seat->key_ = owner.key;
  seat->token_ = room_.random.next();
  seat->alias_ = alias_of(owner.key.identity);
  seat->user_role_ = room_.observer.account_of(owner.key.identity).role;
  seat->seated_on_ = room_.clock.room_tick();
  seat->wanted_name_ = visible_name(name);
  seat->name_ = names_.claim(name);
  note_heard(*seat);
  note_change();
  return **seats_.insert(std::ranges::lower_bound(seats_, owner.player, {}, player_of),
                         std::move(seat));
}

// Another window's will do, or opening one would be a way to a fresh character.
PlayerId Seats::reclaim_player(const SeatKey& key) {
  auto owner = std::ranges::find(departed_, key, &Owner::key);
  if (owner == departed_.end()) {
    owner = std::ranges::find(departed_, key.identity,
                              [](const Owner& other) { return other.key.identity; });
  }
  if (owner == departed_.end()) return PlayerId::none;
  const PlayerId player = owner->player;
  departed_.erase(owner);
  return player;
}

Seat& Seats::add(const Applicant& applicant, SeatRole role) {
  const PlayerId former = reclaim_player(applicant.key);
  const Owner owner{applicant.key, former != PlayerId::none ? former : PlayerId{++last_player_}};
  Seat& seat = insert(owner, applicant.name);
  seat.role_ = role;
  seat.has_played = former != PlayerId::none;
  room_.observer.owner_set(owner);
  return seat;
}

void Seats::connect(Seat& seat, const Applicant& applicant, bool resumed) {
  hang_up(seat, Refusal{RefusalReason::replaced});
  if (seat.role_ == SeatRole::idle && !set_spectating(seat, false)) set_spectating(seat, true);
  diagnostic(Severity::info, room_.about(seat.name_), "{}", resumed ? "came back" : "joined");
  seat.channel_.emplace(room_, applicant, first_packet_);
  connections_.set(applicant.connection, &seat);
  note_heard(seat);
  using enum RoomObserver::Passage;
  room_.observer.visitor_seen(seat.visitor(), resumed ? came_back : joined);

  proto::ServerMessage message;
  proto::Welcome& welcome = *message.mutable_welcome();
  welcome.set_connection(static_cast<std::uint64_t>(applicant.connection));
  welcome.set_room(room_.settings.name);
  welcome.set_player(number_of(seat.player_));
  welcome.set_seat(seat.token_);
  welcome.set_resumed(resumed);
  welcome.set_rules_version(rules_version);
  welcome.set_may_pause(room_.settings.local);
  welcome.set_may_choose(seat.role_ == SeatRole::choosing);
  seat.channel_->stream().send(message);
}

void Seats::hang_up(Seat& seat, const std::optional<Refusal>& why) {
  if (!seat.channel_) return;
  ClientStream& stream = seat.channel_->stream();
  if (why) stream.send(share(refusal_message(*why)));
  room_.outlet.close(stream.connection());
  connections_.erase(stream.connection());
  seat.last_address_ = seat.channel_->address();
  seat.channel_.reset();
  seat.awaits_log = false;
}

void Seats::free(Seat& seat, const std::optional<Refusal>& why) {
  diagnostic(Severity::info, room_.about(seat.name_), "left{}{}", why ? ": " : "",
             why ? label_of(why->reason) : "");
  hang_up(seat, why);
  room_.observer.visitor_seen(seat.visitor(), RoomObserver::Passage::left);
  names_.release(seat.name_);
  if (seat.has_played) {
    room_.observer.owner_set(departed_.emplace_back(Owner{seat.key_, seat.player_, true}));
  } else {
    room_.observer.owner_cleared(seat.player_);
  }
  if (departed_.size() > max_players) {
    room_.observer.owner_cleared(departed_.front().player);
    departed_.erase(departed_.begin());
  }
  seats_.erase(std::ranges::lower_bound(seats_, seat.player_, {}, player_of));
  note_change();
}

void Seats::free_all(const Refusal& why) {
  while (!seats_.empty()) free(*seats_.back(), why);
}

void Seats::drop_all(const Refusal& why) {
  for (Seat& seat : all()) {
    hang_up(seat, why);
    room_.observer.visitor_seen(seat.visitor(), RoomObserver::Passage::left);
  }
  seats_.clear();
}

void Seats::free_expired() {
  if (room_.settings.local && seats_.size() == 1 && seats_.front()->role_ != SeatRole::idle) return;
  for (std::size_t i = seats_.size(); i-- > 0;) {
    Seat& seat = *seats_[i];
    // A room that sleeps knows of the idle only by their streams.
    const bool is_cut_off = seat.role_ == SeatRole::idle && !seat.channel_->stream().is_open();
    if (is_cut_off || silence_of(seat) > grace_period) free(seat, std::nullopt);
  }
}

std::optional<Refusal> Seats::refusal_as_stranger(const Digest& identity) const {
  if (!room_.settings.members_only || room_.observer.account_of(identity).role != UserRole::none)
    return std::nullopt;
  return Refusal{RefusalReason::members_only, to_hex(identity)};
}

void Seats::review_roles() {
  for (std::size_t i = seats_.size(); i-- > 0;) {
    Seat& seat = *seats_[i];
    seat.user_role_ = room_.observer.account_of(seat.key_.identity).role;
    if (const auto refusal = refusal_as_stranger(seat.key_.identity)) free(seat, refusal);
  }
  note_change();
}

// ---- A seat's life ----

Team Seats::fixed_team_of(const Seat& seat) const {
  const auto found = room_.evening->fixed_teams.find(seat.key_.identity);
  return found == room_.evening->fixed_teams.end() ? Team::none : found->second;
}

std::uint64_t Seats::alias_of(const Digest& identity) const {
  return leading_number(sha256(to_hex(server_key_) + to_hex(identity)));
}

void Seats::receive_packet(Seat& seat, std::string_view datagram,
                           const std::optional<Address>& from) const {
  prefetch(&seat);
  if (seat.channel_->receive(datagram, from, seat.reliable)) note_heard(seat);
}

std::optional<int> Seats::ping_of(const Seat& seat) const {
  return is_present(seat) ? seat.channel_->ping_ms() : std::nullopt;
}

void Seats::broadcast(const SharedBytes& message) const {
  for (Seat& seat : all()) {
    if (seat.channel_) seat.channel_->stream().send(message);
  }
}

void Seats::warn(Seat& seat, std::string_view text) const {
  if (seat.warnings_.take(warning_rate, room_.clock.now())) seat.channel_->stream().tell(text);
}

void Seats::set_role(Seat& seat, SeatRole role) {
  const bool was_idle = std::exchange(seat.role_, role) == SeatRole::idle;
  if (was_idle != (role == SeatRole::idle)) send_standby(seat, false);
  note_change();
}

bool Seats::set_spectating(Seat& seat, bool spectator) {
  // The seat counts as active meanwhile, so that it is not the one to make way.
  if (seat.role_ == SeatRole::idle) set_role(seat, SeatRole::spectator);
  if (spectator != seat.is_spectator() &&
      !make_place(spectator, seat.address().ip, seat.user_role_))
    return false;
  set_role(seat, spectator ? SeatRole::spectator : SeatRole::player);
  seat.idle.touch();
  return true;
}

// A player goes on as a spectator where there is a place for one, and anybody else has to leave.
void Seats::bench(Seat& seat, SeatRole role, const Refusal& why) {
  if (seat.is_spectator() || !is_present(seat) || count(true) >= places_for(true)) {
    free(seat, why);
    return;
  }
  diagnostic(Severity::info, room_.about(seat.name_), "is watching now: {}", label_of(why.reason));
  if (role != SeatRole::idle) seat.channel_->stream().tell(explain(why));
  set_role(seat, role);
}

void Seats::make_idle(Seat& seat) { bench(seat, SeatRole::idle, {RefusalReason::idle}); }

void Seats::announce_sleep(bool asleep) const {
  for (Seat& seat : all()) {
    if (seat.role_ == SeatRole::idle) send_standby(seat, asleep);
  }
}

// ---- Bots ----

void Seats::add_bot(PlayerId player, std::string_view name) {
  bots_.push_back({player == PlayerId::none ? PlayerId{++last_player_} : player,
                   names_.claim(name.empty() ? bot_name(bots_named_++) : name)});
  note_change();
}

void Seats::remove_bot(PlayerId player) {
  const auto bot = std::ranges::find(bots_, player, &BotSeat::player);
  names_.release(bot->name);
  bots_.erase(bot);
  note_change();
}

void Seats::take_over(Seat& seat, PlayerId bot) {
  if (seat.role_ != SeatRole::choosing) return;
  if (bots_.empty()) set_role(seat, SeatRole::player);  // with a new character
  const auto chosen =
      bot == PlayerId::none ? bots_.begin() : std::ranges::find(bots_, bot, &BotSeat::player);
  if (chosen == bots_.end()) return;
  room_.observer.owner_cleared(std::exchange(seat.player_, chosen->player));
  room_.observer.owner_set({seat.key_, seat.player_});
  std::ranges::sort(seats_, {}, player_of);
  remove_bot(seat.player_);
  names_.release(seat.name_);
  seat.name_ = names_.claim(seat.wanted_name_);
  set_role(seat, SeatRole::player);
}

// ---- From match to match ----

std::vector<Owner> Seats::owners() const {
  std::vector<Owner> owners = departed_;
  for (const Seat& seat : all()) owners.push_back({seat.key_, seat.player_});
  return owners;
}

void Seats::begin_match() {
  for (const Owner& owner : std::exchange(departed_, {}))
    room_.observer.owner_cleared(owner.player);
  for (Seat& seat : all()) {
    if (seat.role_ == SeatRole::choosing) seat.role_ = SeatRole::player;
    seat.has_played = seat.changes_team = false;
    seat.idle.begin_match();
  }
  note_change();
}

void Seats::inherit(const Inheritance& inheritance) {
  const World& world = inheritance.world;
  for (const Player& player : world.absent_players) last_player_ = number_of(player.id);
  for (const Player& player : world.players) {
    last_player_ = std::max(last_player_, number_of(player.id));
    if (player.controller == Controller::bot || inheritance.way == Inheritance::Way::take_over) {
      add_bot(player.id, name_of(world, player.character));
    }
  }
  for (const Owner& owner : inheritance.owners) {
    const Player* player = find_player(world, owner.player);
    const bool is_a_persons = player && player->controller == Controller::person;
    if (is_a_persons && !owner.has_left && !find(owner.key)) {
      insert(owner, name_of(world, player->character)).has_played = true;
    } else if (is_a_persons || find_absent_player(world, owner.player)) {
      departed_.push_back(owner);
    } else {
      // The store may know of a join that the log lost, whose id will be given out again.
      room_.observer.owner_cleared(owner.player);
    }
  }
}

}  // namespace fracas
