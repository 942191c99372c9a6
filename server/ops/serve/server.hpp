// One running server: its data folder, store, port and rooms, and what may be done to them.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "server/ops/reach/reach.hpp"
#include "server/ops/serve/crash_loop_guard.hpp"
#include "server/ops/serve/pack_reloader.hpp"
#include "server/ops/serve/rooms.hpp"
#include "server/ops/store/bans.hpp"
#include "shared/platform/file.hpp"

namespace fracas {

inline constexpr std::chrono::minutes retention_interval{1};

// All that the command line and the environment say.
struct Invocation {
  ConfigSources sources;
  std::filesystem::path from;  // a log to take over
  Tick tick;
  std::optional<std::uint16_t> sidecar_port;  // under Agones
  std::optional<Digest> host;                 // the identity of whoever started a local server

  // A guest takes no lock and leaves nothing but logs, so it runs beside other servers.
  bool is_guest() const { return sources.local || !from.empty(); }
};

// For one thread, except where it says otherwise.
class Server {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Server>> open(const Invocation& invocation,
                                                            Config config, AdminDesk& desk);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  // Leaves each match to be resumed where that is possible, and ends it where not.
  ~Server();

  // Lets people in.
  void start();
  // Call it a few times a second.
  void tend(Instant now);
  // Reads the config and the packs again. On a fault, nothing changes.
  [[nodiscard]] Result<std::string> reload();
  void drain() { rooms_->drain(); }
  bool draining() const { return rooms_->draining(); }

  [[nodiscard]] Result<RoomPlan> open_room(const RoomOrder& order, Opener opener);
  [[nodiscard]] Result<> change_room(const std::string& name, const RoomChanges& changes);
  // After a change to the bans. Returns how many people that dismissed.
  int enforce_bans();
  // All but the store and the logs that it takes to start this server again.
  [[nodiscard]] std::set<std::filesystem::path> own_files() const;

  const Config& config() const { return config_; }
  Digest fingerprint() const { return key_->fingerprint(); }
  WallTime started() const { return started_; }
  std::filesystem::path logs_folder() const { return config_.data / "logs"; }
  Rooms& rooms() { return *rooms_; }
  Reach& reach() { return *reach_; }
  BanList& bans() { return *bans_; }
  Storage storage() {
    return {*store_,   *visits_, *roles_,
            *results_, *disk_,   invocation_.sources.local ? &author_ : nullptr};
  }
  RoleList& roles() { return *roles_; }
  const Leaderboard& leaderboard() const { return results_->leaderboard(); }
  const RecentVisits& visits() const { return *visits_; }
  // Any thread may use these three.
  Host& host() { return *host_; }
  Store& store() { return *store_; }
  LogDisk& disk() { return *disk_; }

 private:
  Server(Invocation invocation, Config config, AdminDesk& desk);

  Result<> claim_data_folder();
  Result<> listen();
  Result<> open_first_rooms();
  Words open_missing_rooms();
  void warn_of_few_open_files() const;
  void restore_deleted_key();
  void clear_out_logs();
  bool resumable() const { return !invocation_.is_guest() && !invocation_.sidecar_port; }

  Invocation invocation_;
  Config config_;
  AdminDesk& desk_;
  WallTime started_ = wall_time_now();
  Instant guard_ends_;
  Instant next_retention_;
  std::optional<Key> key_;
  std::optional<RoomPlanner> planner_;  // none when it takes over a log
  // Each of these uses those above it.
  AuthorConsole author_;
  FileLock lock_;
  std::unique_ptr<Store> store_;
  std::optional<BanList> bans_;
  std::optional<RecentVisits> visits_;
  std::optional<RoleList> roles_;
  std::optional<ResultBook> results_;
  std::optional<CrashLoopGuard> crash_loop_guard_;
  std::optional<LogDisk> disk_;
  std::unique_ptr<Host> host_;
  std::optional<Reach> reach_;
  std::optional<Rooms> rooms_;
  std::optional<PackReloader> reloader_;
};

}  // namespace fracas
