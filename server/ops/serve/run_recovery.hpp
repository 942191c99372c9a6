// A crash may come between a run's entry in the log and that in the store, in either order.
#pragma once

#include "server/ops/serve/room_persistence.hpp"
#include "shared/record/recovery.hpp"

namespace fracas {

// Gives the store the runs that the log has up to tick `last`, and no others of that log. It must
// still know whose players the log has. It simulates nothing.
[[nodiscard]] Result<> recover_runs(const UnfinishedLog& log, Tick last, Storage storage);

}  // namespace fracas
