// A server from its start to its stop, with all that steers it meanwhile: signals, the admin
// socket, Agones, and the game that started it.
#pragma once

#include "server/ops/serve/server.hpp"

namespace fracas {

// Fails only in starting. Call it before any thread is started.
[[nodiscard]] Result<> serve(const Invocation& invocation);

}  // namespace fracas
