// Somebody on another machine, with the identity that their game has.
#pragma once

#include <algorithm>
#include <sstream>

#include "tests/support/loopback/players.hpp"
#include "tests/support/operator/operator.hpp"

namespace fracas {

class RemoteUser {
 public:
  // As `fracas --identity` prints it.
  std::string identity() const { return to_hex(game_identity.fingerprint()); }
  Arguments environment() const { return {"HOME=" + home.path().string()}; }

  static Arguments admin_command(const RunningServer& server, const Arguments& words) {
    Arguments command = command_of("fracas-server", {"admin", "--remote", server.address()});
    command.insert(command.end(), words.begin(), words.end());
    return command;
  }
  Finished admin(const RunningServer& server, const Arguments& words) const {
    return run_program(admin_command(server, words), environment());
  }

  ScratchFolder home;
  Identity game_identity = Identity::claim(home / ".local/share/fracas/identities", "").value();
};

// The lines that `admin watch` has printed, once it has printed one of that type.
inline std::vector<Json> watched_until(const Process& watch, const std::string& type) {
  std::vector<Json> lines;
  EXPECT_TRUE(eventually([&] {
    lines.clear();
    std::istringstream output{watch.output()};
    for (std::string line; std::getline(output, line) && !output.eof();)
      lines.push_back(Json::parse(line));
    return std::ranges::any_of(lines, [&](const Json& line) { return line["type"] == type; });
  }));
  return lines;
}

inline bool has_begun_watching(const Process& watch) {
  return eventually([&] { return watch.errors().starts_with("Watching"); });
}

}  // namespace fracas
