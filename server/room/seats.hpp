// Who is in a room: people's seats, which outlast connections and matches, and bots. It keeps their
// ids and names distinct, and the room within its places.
#pragma once

#include <memory>
#include <ranges>
#include <span>
#include <vector>

#include "server/room/client_channel.hpp"
#include "server/room/idle_timer.hpp"
#include "server/room/name_registry.hpp"
#include "shared/wire/connection_table.hpp"
#include "shared/wire/refusal.hpp"

namespace fracas {

// A client from whom nothing has come for this long gets no snapshots, and keeps no match going.
inline constexpr std::chrono::seconds longest_absence{3};

enum class SeatRole {
  player,
  choosing,  // a player who has yet to choose a character
  spectator,
  idle,  // a spectator who was a player until they walked away
};

// Only `Seats` changes what is private here. Each of the public members serves one part of the
// room.
class Seat {
 public:
  PlayerId player() const { return player_; }
  const SeatKey& key() const { return key_; }
  const std::string& name() const { return name_; }
  // Stands for the identity among the other players, who must not learn that.
  std::uint64_t alias() const { return alias_; }
  const Address& address() const { return channel_ ? channel_->address() : last_address_; }
  Visitor visitor() const { return {key_.identity, name_, address().ip}; }
  UserRole user_role() const { return user_role_; }
  SeatRole role() const { return role_; }
  bool is_spectator() const { return role_ == SeatRole::spectator || role_ == SeatRole::idle; }
  // Null while only the place is kept.
  ClientChannel* channel() { return channel_ ? &*channel_ : nullptr; }
  const ClientChannel* channel() const { return channel_ ? &*channel_ : nullptr; }
  bool has_pack() const { return channel_ && channel_->stream().has_pack(); }

  ReliableOutcomes reliable;
  PlayerId followed = PlayerId::none;
  Vec focus;
  Team wanted_team = Team::none;
  bool chose_team = false;  // or else it was dealt to them
  bool changes_team = false;
  bool is_ready = false;
  bool has_played = false;  // in this match
  IdleTimer idle;
  std::optional<std::size_t> vote;
  bool awaits_log = false;
  Appearance appearance;
  RateLimiter appearance_limiter;
  RateLimiter emote_limiter;
  RateLimiter chat_limiter;
  RateLimiter request_limiter;
  RateLimiter command_limiter;
  RateLimiter log_limiter;

 private:
  friend class Seats;

  PlayerId player_ = PlayerId::none;
  SeatRole role_ = SeatRole::player;
  RoomTick heard_on_;
  std::optional<ClientChannel> channel_;
  SeatKey key_;
  UserRole user_role_ = UserRole::none;
  RoomTick seated_on_;
  std::uint64_t token_ = 0;
  std::uint64_t alias_ = 0;
  std::string name_;
  std::string wanted_name_;
  Address last_address_;
  RateLimiter warnings_;
};

struct BotSeat {
  PlayerId player = PlayerId::none;
  std::string name;
};

class Seats {
 public:
  Seats(RoomContext& room, const RoomStart& start)
      : room_(room), first_packet_(start.first_count), server_key_(start.server_key) {}

  // In order of player.
  auto all() const {
    return seats_ | std::views::transform([](const auto& seat) -> Seat& { return *seat; });
  }
  std::size_t size() const { return seats_.size(); }
  bool empty() const { return seats_.empty(); }
  std::size_t count_players() const;
  // Rises whenever somebody comes, goes or is to play otherwise.
  std::uint64_t revision() const { return revision_; }
  void note_change() { ++revision_; }

  // Each gives null if there is none.
  Seat* find(PlayerId player) const;
  Seat* find(const SeatKey& key) const;
  Seat* find(ConnectionId connection) const;

  // ---- Coming and going ----

  // Whether there is a place for one more. In a full room, somebody else may have to give one up.
  [[nodiscard]] bool make_place(bool spectator, const IpAddress& from, UserRole role);
  // Somebody who has left this match gets their player back.
  Seat& add(const Applicant& applicant, SeatRole role);
  // Welcomes the client, in place of any older connection.
  void connect(Seat& seat, const Applicant& applicant, bool resumed);
  void free(Seat& seat, const std::optional<Refusal>& why);
  void free_all(const Refusal& why);
  // Their owners stay on record, for a server that will resume the match.
  void drop_all(const Refusal& why);
  void free_expired();
  // Asks for everybody's role again, and sends away those whom the room no longer admits.
  void review_roles();
  // Nothing if the room is open to that identity.
  [[nodiscard]] std::optional<Refusal> refusal_as_stranger(const Digest& identity) const;

  // ---- A seat's life ----

  void receive_packet(Seat& seat, std::string_view datagram,
                      const std::optional<Address>& from) const;
  void note_heard(Seat& seat) const { seat.heard_on_ = room_.clock.room_tick(); }
  Ticks silence_of(const Seat& seat) const { return room_.clock.room_tick() - seat.heard_on_; }
  bool is_present(const Seat& seat) const {
    return seat.channel_ && silence_of(seat) < longest_absence;
  }
  Ticks stay_of(const Seat& seat) const { return room_.clock.room_tick() - seat.seated_on_; }
  Team fixed_team_of(const Seat& seat) const;
  std::uint64_t alias_of(const Digest& identity) const;
  std::optional<int> ping_of(const Seat& seat) const;
  void broadcast(const SharedBytes& message) const;
  // Says why a request was not granted, unless that was said too often.
  void warn(Seat& seat, std::string_view text) const;

  // At the person's own request. False if there is no place.
  bool set_spectating(Seat& seat, bool spectator);
  void make_idle(Seat& seat);
  // Tells the idle whether the room stops ticking.
  void announce_sleep(bool asleep) const;

  // ---- Bots ----

  std::span<const BotSeat> bots() const { return bots_; }
  // By default as a new player, and under the next of the bots' own names.
  void add_bot(PlayerId player = PlayerId::none, std::string_view name = {});
  void remove_bot(PlayerId player);
  // For a seat that is choosing. `none` stands for any bot.
  void take_over(Seat& seat, PlayerId bot);

  // ---- From match to match ----

  // Of all who are here, or who have left this match.
  std::vector<Owner> owners() const;
  void begin_match();
  // Keeps the places of a resumed match's owners, and seats its bots.
  void inherit(const Inheritance& inheritance);

 private:
  std::size_t places_for(bool spectator) const;
  std::size_t count(bool spectator) const;
  Seat* seat_to_give_up(bool spectator, const IpAddress& from, std::size_t places) const;
  Seat& insert(const Owner& owner, std::string_view name);
  PlayerId reclaim_player(const SeatKey& key);
  void set_role(Seat& seat, SeatRole role);
  void bench(Seat& seat, SeatRole role, const Refusal& why);
  void hang_up(Seat& seat, const std::optional<Refusal>& why);

  RoomContext& room_;
  PacketNumber first_packet_;
  Digest server_key_;
  std::vector<std::unique_ptr<Seat>> seats_;  // in order of player
  ConnectionTable<Seat*> connections_;
  std::vector<BotSeat> bots_;
  std::vector<Owner> departed_;  // oldest first
  NameRegistry names_;
  std::uint32_t last_player_ = 0;
  std::uint32_t bots_named_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace fracas
