// One request and one reply on a socket in the file system, which only its user can open. A message
// ends where its sender shuts that direction.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <system_error>

#include "shared/base/result.hpp"
#include "shared/transport/loop.hpp"

namespace fracas {

// For the whole of a message, so that a trickle can't stretch it.
struct MessageLimit {
  std::size_t bytes = 0;
  std::chrono::seconds time{};
};

class LocalSocket {
 public:
  [[nodiscard]] static tl::expected<LocalSocket, std::error_code> connect(
      Loop& loop, const std::filesystem::path& path);

  // Each keeps the socket open until `done` has been called, on the loop.
  void send(std::string message, std::chrono::seconds time,
            std::function<void(Result<>)> done) const;
  void receive(MessageLimit limit, std::function<void(Result<std::string>)> done) const;

 private:
  friend class LocalListener;
  struct State;
  explicit LocalSocket(Loop& loop);

  std::shared_ptr<State> state_;
};

// Listens for as long as it lives.
class LocalListener {
 public:
  using Welcome = std::function<void(const LocalSocket&)>;

  // Nothing may have that path yet.
  [[nodiscard]] static tl::expected<LocalListener, std::error_code> open(
      Loop& loop, const std::filesystem::path& path, Welcome welcome);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace fracas
