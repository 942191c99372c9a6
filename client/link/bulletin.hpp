// What a room has told of itself besides its roster. All text in it is safe to print.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/time.hpp"
#include "shared/wire/proposal.hpp"
#include "shared/wire/sketch.hpp"

namespace fracas {

namespace proto {
class Ballot;
class CalledVote;
class Lobby;
class Tally;
namespace admin {
class Invitation;
class Leaderboard;
class Records;
}  // namespace admin
}  // namespace proto

inline constexpr std::size_t most_leaders_shown = 100;

struct RoomTerms {
  bool needs_ready = false;
  int min_players = 1;
  std::vector<std::string> motd;  // its lines
  int bots = 0;                   // fill the room up to this many players
  int bot_level = 0;
  bool monsters = true;
  bool paused = false;  // by a moderator
};

struct BallotChoice {
  std::string pack;  // its name
  std::string pack_title;
  std::string map_title;
  Sketch sketch;
  int votes = 0;
};

struct EveningTally {
  struct Line {
    std::string name;
    std::uint64_t alias = 0;
    int points = 0;
    int wins = 0;
    int gained = 0;  // in the last match
  };

  int matches = 0;
  std::vector<Line> lines;  // best first
};

struct VoteCount {
  Proposal proposal = Proposal::none;  // while no vote is on
  std::string caller;
  std::string target;
  int yes = 0;
  int no = 0;
  int needed = 0;
  int seconds_left = 0;
  bool may_answer = false;
};

struct Leader {
  int place = 0;
  std::string name;
  int rating = 0;
  int matches = 0;
  int wins = 0;
};

struct Leaders {
  std::vector<Leader> best;
  std::optional<Leader> own;
};

struct RecordHolder {
  int place = 0;  // shared by equal times
  std::string name;
  Ticks time{};
  std::string day;  // as 2031-04-05

  bool operator==(const RecordHolder&) const = default;
};

// On the map that the room plays.
struct MapRecords {
  std::vector<RecordHolder> best;
  std::optional<RecordHolder> own;
};

// For a host: see `Invitation` in `proto/admin.proto`.
struct Invitation {
  std::string link;
  std::string router;
  std::string hub;
  std::string reach;
  bool port_mapping = false;
  bool listed = false;
  std::string address;  // the first
};

struct Bulletin {
  RoomTerms terms;
  std::vector<BallotChoice> ballot;  // empty unless the next match is being voted on
  EveningTally tally;
  VoteCount called_vote;
  std::optional<Leaders> leaders;        // once they were asked for
  std::optional<MapRecords> records;     // likewise
  std::optional<Invitation> invitation;  // likewise
};

[[nodiscard]] RoomTerms read_terms(const proto::Lobby& message);
void update_ballot(const proto::Ballot& message, std::vector<BallotChoice>& ballot);
[[nodiscard]] EveningTally read_tally(const proto::Tally& message);
[[nodiscard]] VoteCount read_vote_count(const proto::CalledVote& message);
[[nodiscard]] Invitation read_invitation(const proto::admin::Invitation& message);
[[nodiscard]] Leaders read_leaders(const proto::admin::Leaderboard& message);
[[nodiscard]] MapRecords read_records(const proto::admin::Records& message);

}  // namespace fracas
