// For an author: a game's own server plays its pack anew whenever a file of it is saved.
#pragma once

#include "server/ops/serve/file_watch.hpp"
#include "server/ops/serve/rooms.hpp"

namespace fracas {

class PackReloader {
 public:
  // Of a server with one room, which is open.
  PackReloader(Config config, RoomPlanner& planner, Rooms& rooms, Host& host,
               AuthorConsole& console);

  // Call it a few times a second. After a fault, the old pack plays on.
  void tend();

 private:
  const RoomPlan& plan() const { return planner_.configured().front(); }
  void report_faults(const Faults& faults);
  void report_warnings();
  void restart_with(RoomPlanner planner);

  Config config_;
  RoomPlanner& planner_;
  Rooms& rooms_;
  Host& host_;
  AuthorConsole& console_;
  FileWatch watch_;
  Faults faults_;  // of the files as they are
};

}  // namespace fracas
