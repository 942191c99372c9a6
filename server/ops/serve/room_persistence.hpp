// A room's way to the rest of the server. It saves the room's records, fetches its logs and passes
// on its news and its people's commands, all away from its ticks.
#pragma once

#include <future>
#include <mutex>

#include "server/ops/admin/desk.hpp"
#include "server/ops/serve/author_console.hpp"
#include "server/ops/serve/result_book.hpp"
#include "server/ops/serve/watch.hpp"
#include "server/ops/store/roles.hpp"
#include "server/ops/store/visits.hpp"
#include "shared/record/log_disk.hpp"

namespace fracas {

// Where all of a server's rooms keep things.
struct Storage {
  Store& store;
  RecentVisits& visits;
  RoleList& roles;
  ResultBook& results;
  LogDisk& disk;
  AuthorConsole* author = nullptr;  // only a game's own server has one
};

class RoomPersistence : public RoomObserver {
 public:
  // The watch may be null.
  RoomPersistence(std::string room, Storage storage, AdminDesk& desk,
                  std::shared_ptr<RoomWatch> watch);

  Account account_of(const Digest& identity) override;
  void match_began(const RoomStatus& status) override;
  void match_ended(const EndedMatch& match) override;
  void run_timed(const TimedRun& run) override;
  void script_said(const AuthorNote& note) override;
  void evening_changed(const Evening& evening) override;
  void owner_set(const Owner& owner) override;
  void owner_cleared(PlayerId player) override;
  void visitor_seen(const Visitor& visitor, Passage passage) override;
  void chat_said(const Visitor* speaker, std::string_view text) override;
  void command_given(const Visitor& sender, ConnectionId connection,
                     const std::string& request) override;
  void voted_out(const Visitor& visitor) override;
  void log_wanted(const LogRequest& request) override;
  void turn_began() override;
  void turn_ended() override;

  // The log that the room asked for, once it has been read. One other thread calls this, often.
  [[nodiscard]] std::optional<Result<SavedLog>> fetched_log();

 private:
  std::string room_;
  Storage storage_;
  AdminDesk& desk_;
  std::shared_ptr<RoomWatch> watch_;
  std::mutex mutex_;
  std::optional<LogRequest> wanted_;
  std::future<Result<SavedLog>> fetching_;
};

}  // namespace fracas
