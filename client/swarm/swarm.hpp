// Many players on one thread, each a real client with its own connection and identity.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "client/connection/connection.hpp"
#include "client/swarm/freshness.hpp"
#include "client/swarm/report.hpp"
#include "client/swarm/scripted_input.hpp"

namespace fracas {

struct SwarmSettings {
  std::vector<Destination> addresses;  // players are dealt to them in turn
  std::size_t players = 1;
  std::string name_prefix = "swarm";
  std::string password;
  std::uint32_t seed = 1;
  bool spectate = false;
};

class Swarm {
 public:
  Swarm(SwarmSettings settings, Instant now);
  // Frees the players' places.
  ~Swarm();

  // One frame for every player. Then it serves the streams, and returns when the next is due.
  void play_frame();

  // Players who have entered or been refused, and those who haven't ended.
  [[nodiscard]] std::size_t settled() const;
  [[nodiscard]] std::size_t alive() const;

  // All have joined. The rates count from here, or from the end of the wait for the first match.
  void begin_run(Instant now);
  [[nodiscard]] SwarmReport report(Instant now) const;

 private:
  struct Member {
    Member(Network& network, const SwarmSettings& settings, std::size_t index, Instant now);
    void update(Instant now);
    bool has_joined() const { return connection.link().stats().snapshots > 0; }
    bool has_ended() const { return connection.link().phase() == LinkPhase::ended; }

    Connection connection;
    ScriptedInput input;
    SkillId weapon = SkillId::none;
    Controls held;
    Instant updated_at;
    std::uint32_t ready_in = 0;  // the number of the match in which it last said so
    // Since measuring began.
    NetStats before;
    std::uint64_t snapshots_seen = 0;
    std::uint64_t others_seen = 0;
    Instant waiting_since;
    Duration longest_wait{};
  };

  void add_members(Instant now);
  void begin_measuring(Instant now);
  bool is_waiting() const;
  void sample_freshness();

  SwarmSettings settings_;
  Network network_{{}};
  std::deque<Member> members_;
  Freshness freshness_;
  std::size_t samples_ = 0;
  Instant began_at_;
  Instant running_since_;
  Instant measuring_since_;
  bool measures_the_wait_ = false;
  Instant next_frame_at_;
};

}  // namespace fracas
