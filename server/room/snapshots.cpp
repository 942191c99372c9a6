// Who gets a snapshot on this beat, of which part of the world, and by which way.
#include <algorithm>
#include <cmath>

#include "server/room/state.hpp"
#include "shared/base/prefetch.hpp"
#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

// A larger room serves half of its viewers on each beat, which halves its longest tick.
constexpr std::size_t most_viewers_on_one_beat = 128;
constexpr double least_share = 0.1;
constexpr Ticks probe_interval{15};
constexpr std::chrono::seconds probe_patience{1};
// A `proto::ServerPacket` spends so many bytes on saying that the rest is a probe.
constexpr std::size_t probe_overhead = 3;

// Sheds quickly while the room falls behind, and recovers slowly.
void adapt_share(RoomState& room, Duration behind) {
  if (behind > Ticks{1} && room.behind > Ticks{1} && behind >= room.behind) {
    room.snapshot_share = std::max(least_share, room.snapshot_share * 0.9);
  } else if (behind < Ticks{1}) {
    room.snapshot_share = std::min(1.0, room.snapshot_share + 0.01);
  }
  room.behind = behind;
}

const Entity* character_in_play(const World& world, const Player* player) {
  const Entity* character = player ? &character_of(world, *player) : nullptr;
  return character && (in_play(*character) || player->respawn_at != never) ? character : nullptr;
}

// Whom the client asks for, else whom it followed before, else the best who is in play.
const Entity* character_to_follow(const World& world, const Session& session) {
  for (const PlayerId id : {session.follow, session.followed}) {
    if (const Entity* character = character_in_play(world, find_player(world, id)))
      return character;
  }
  const Player* best = nullptr;
  for (const Player& player : world.players) {
    if ((!best || player.score > best->score) && character_in_play(world, &player)) best = &player;
  }
  return character_in_play(world, best);
}

Viewpoint viewpoint_of(const Play& play, Seat& seat, const std::optional<Own>& own, Beat beat) {
  Session& session = *seat.session;
  const Pack& pack = *play.pack;
  const Entity* subject = own ? &own->character : nullptr;
  if (is_watching(own)) subject = session.roam ? nullptr : character_to_follow(play.world, session);
  session.followed = subject ? subject->player : PlayerId::none;
  if (subject || session.roam) session.focus = subject ? subject->position : *session.roam;

  // The client's view is ahead of the snapshot, so it gets what will have come into it by then.
  const Ticks lead = beat - std::max(session.seen, beat - longest_rewind);
  const Vec heading = subject ? session.focus + subject->velocity * lead.count() : session.focus;
  const Box view = view_around(pack, play.world.match, session.focus);
  Vec shift = view_around(pack, play.world.match, heading).centre() - view.centre();
  if (pack.scroll) shift.y = pack.scroll->max_speed * longest_rewind.count();
  const Fixed margin = pack.view.x / (session.roam ? 4 : 16);
  return {grown(swept(view, shift), margin), session.focus, seat.player};
}

void gather_crumbles(const Play& play, const Viewpoint& viewpoint, std::vector<Crumble>& crumbles) {
  crumbles.clear();
  if (play.world.crumbles.empty()) return;
  const Terrain& terrain = (*play.pack)[play.world.match.map].terrain;
  const CellRange cells = terrain.cells_under(viewpoint.area);
  for (auto crumble =
           std::ranges::lower_bound(play.world.crumbles, cells.first, {}, &Crumble::cell);
       crumble != play.world.crumbles.end() && crumble->cell <= cells.last; ++crumble) {
    if (crumble->cell.row >= cells.first.row && crumble->cell.row <= cells.last.row) {
      crumbles.push_back(*crumble);
    }
  }
  if (crumbles.size() <= max_crumbles_in_view) return;
  std::ranges::sort(crumbles, {}, [&](const Crumble& crumble) {
    return squared(terrain.box_of(crumble.cell).centre() - viewpoint.focus);
  });
  crumbles.resize(max_crumbles_in_view);
  std::ranges::sort(crumbles, {}, &Crumble::cell);
}

Viewpoint gather_facts(RoomState& room, Seat& seat) {
  const World& world = room.play->world;
  Facts& facts = room.facts;
  facts.tick = world.tick;
  facts.match_number = room.match_number;
  facts.hold = room.hold;
  facts.messages_sent = seat.session->messages_sent;
  facts.commands_taken = seat.session->intake.commands_taken();
  facts.match = world.match;
  facts.match.next_entity = EntityId::none;
  facts.own.reset();
  if (const Player* player = find_player(world, seat.player)) {
    facts.own = Own{*player, character_of(world, *player)};
  }
  const Viewpoint viewpoint = viewpoint_of(*room.play, seat, facts.own, room.beat);
  facts.followed = seat.session->followed;
  const auto marches =
      std::span(world.marches).first(std::min(world.marches.size(), max_marches_in_view));
  facts.marches.assign(marches.begin(), marches.end());
  gather_crumbles(*room.play, viewpoint, facts.crumbles);
  return viewpoint;
}

// Shows a client on the stream that UDP carries the largest datagram, both ways.
void probe(RoomState& room, Session& session) {
  if (!session.path.verified() || room.beat < session.next_probe_on ||
      room.now - session.datagram_heard_at > probe_patience) {
    return;
  }
  session.next_probe_on = room.beat + probe_interval;
  room.server_packet.Clear();
  room.server_packet.mutable_probe()->resize(max_payload_bytes - probe_overhead);
  seal_packet(room, session);
  room.outlet.send_datagram(*session.path.verified(), room.datagram);
}

bool uses_stream(const Session& session) { return session.wants_stream && session.stream_open; }

void send_snapshot(RoomState& room, Seat& seat) {
  Session& session = *seat.session;
  Frame& frame = room.play->frame;
  if (frame.beat() != room.beat) frame.capture(room.play->world, room.beat);
  const Viewpoint viewpoint = gather_facts(room, seat);

  proto::ServerPacket& packet = room.server_packet;
  packet.Clear();
  session.snapshots.write(session.seal.next_number(), frame, viewpoint, room.facts, seat.notices,
                          room.scratch, *packet.mutable_snapshot());
  packet.set_heard(session.heard);
  packet.set_heard_age(
      static_cast<std::uint32_t>(std::min(room.beat - session.heard_on, Ticks{9999}).count()));
  packet.set_held_ms(static_cast<std::uint32_t>(std::clamp<std::int64_t>(
      (room.now - session.heard_at) / std::chrono::milliseconds{1}, 0, 9999)));
  packet.set_lost(static_cast<std::uint32_t>(session.lost % 128));
  seal_packet(room, session);

  if (uses_stream(session)) {
    proto::ServerMessage message;
    message.set_datagram(room.datagram);
    room.outlet.send_snapshot(session.connection, message.SerializeAsString());
    probe(room, session);
  } else {
    room.outlet.send_datagram(*session.path.verified(), room.datagram);
  }
  session.next_snapshot_on = room.beat + packet_interval;
  ++room.counters.snapshots_sent;
}

// A seat comes first, since it says where its baseline lies.
void prefetch_seats_from(const RoomState& room, std::size_t next) {
  prefetch(room.seats[(next + 1) % room.seats.size()].get());
  if (const auto& session = room.seats[next % room.seats.size()]->session) {
    session->snapshots.prefetch_baseline();
  }
}

bool is_due(const RoomState& room, const Seat& seat) {
  if (!is_present(room, seat)) return false;
  const Session& session = *seat.session;
  return room.beat >= session.next_snapshot_on && session.ready && session.heard != 0 &&
         (uses_stream(session) || session.path.verified());
}

}  // namespace

void send_snapshots(RoomState& room, Duration behind) {
  adapt_share(room, behind);
  const std::size_t viewers = room.seats.size();
  const bool staggers = viewers > most_viewers_on_one_beat;
  if (!staggers && room.beat.number % packet_interval.count() != 0) return;
  const double turn = static_cast<double>(viewers) / (staggers ? packet_interval.count() : 1);
  auto quota = static_cast<std::size_t>(std::ceil(turn * room.snapshot_share));
  const auto shed = static_cast<std::size_t>(std::ceil(turn)) - quota;

  // In turn, so that shedding costs everyone the same.
  for (std::size_t asked = 0; asked < viewers && quota > 0; ++asked) {
    Seat& seat = *room.seats[room.next_viewer++ % viewers];
    prefetch_seats_from(room, room.next_viewer);
    if (!is_due(room, seat)) continue;
    send_snapshot(room, seat);
    --quota;
  }
  if (quota == 0) room.counters.snapshots_shed += shed;
}

}  // namespace fracas
