// The words that `fracas-server` takes.
#pragma once

#include <filesystem>

#include "proto/admin.pb.h"
#include "server/ops/serve/server.hpp"
#include "shared/platform/process.hpp"
#include "shared/transport/address.hpp"

namespace fracas {

struct CommandLine {
  enum class Task { serve, check, map_info, admin };

  Task task = Task::serve;
  Invocation invocation;
  bool as_json = false;
  std::filesystem::path map;
  proto::admin::Request request;
  std::optional<ServerAddress> remote;  // to send it to
};

// After --help, --version or a wrong call it has printed all there is, and gives the exit status.
[[nodiscard]] tl::expected<CommandLine, int> read_command_line(int count, const char* const* words,
                                                               const Environment& environment);

}  // namespace fracas
