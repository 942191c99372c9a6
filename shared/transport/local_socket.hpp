// A socket in the file system, which only its user can open. What is sent one way ends where its
// sender shuts that direction.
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

  // All of these keep the socket open until their work on the loop is done. Sending only queues.
  void send(std::string_view bytes) const;
  // Shuts this direction once the queue is empty, and closes the socket if that takes too long.
  void finish(std::chrono::seconds time) const;
  std::size_t queued_bytes() const;
  // A write has failed, so the other end has gone.
  bool is_broken() const;

  void receive(MessageLimit limit, std::function<void(Result<std::string>)> done) const;
  // Calls `take` with the bytes as they come, and with none at the end.
  void receive_each(std::function<void(std::string_view)> take) const;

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
