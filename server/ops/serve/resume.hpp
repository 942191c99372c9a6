// A server's first rooms, with the matches that they carry on.
#pragma once

#include <filesystem>

#include "server/ops/serve/crash_loop_guard.hpp"
#include "server/ops/serve/rooms.hpp"

namespace fracas {

// Opens the config's rooms and those that an operator had opened. Each resumes its unfinished
// match, if its pack and maps are as they were; all other unfinished logs are closed.
[[nodiscard]] Result<> reopen_rooms(Rooms& rooms, RoomPlanner& planner, Storage storage,
                                    CrashLoopGuard& guard, const std::filesystem::path& logs);

// A room that starts from a tick of a log, in a new log. It may fill its later matches with bots,
// up to as many players as that one had.
[[nodiscard]] Result<RoomRequest> take_over_room(const RoomConfig& config,
                                                 const std::filesystem::path& log, Tick tick,
                                                 bool fills_with_bots);

}  // namespace fracas
