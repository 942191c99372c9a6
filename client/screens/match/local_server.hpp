// The real fracas-server as a child, for local play, hosting and taking over from a log.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/screens/client.hpp"
#include "client/screens/match/play_request.hpp"
#include "shared/base/digest.hpp"
#include "shared/platform/child_process.hpp"
#include "shared/wire/author_note.hpp"

namespace fracas::screens {

[[nodiscard]] std::vector<std::string> server_arguments(const PlayRequest& request,
                                                        const Client& client, const Digest& host);

// It ends when this goes away, and by itself if the program dies.
class LocalServer {
 public:
  struct Listening {
    std::uint16_t port = 0;
    Digest key{};
  };

  LocalServer(std::vector<std::string> arguments, const std::string& password);
  LocalServer(const LocalServer&) = delete;
  LocalServer& operator=(const LocalServer&) = delete;
  ~LocalServer();

  // Takes in what it has said, and never waits.
  void poll();
  const std::optional<Listening>& listening() const { return listening_; }
  // Those that have come since the last call.
  [[nodiscard]] std::vector<AuthorNote> take_notes() { return std::exchange(notes_, {}); }
  // Set once it has ended, with its last words.
  const std::optional<Error>& failure() const { return failure_; }

 private:
  void hear(const std::string& line);

  ChildProcess child_;
  std::string unfinished_line_;
  std::string last_line_;
  std::vector<AuthorNote> notes_;
  std::optional<Listening> listening_;
  std::optional<Error> failure_;
};

}  // namespace fracas::screens
