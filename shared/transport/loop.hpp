// Asio's event loop and TCP sockets, behind the few calls that Fracas makes.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <system_error>

#include "shared/base/time.hpp"
#include "shared/transport/address.hpp"

namespace asio {
class io_context;
}

namespace fracas {

using Task = std::function<void()>;

// Runs tasks on one thread. It must outlive its sockets.
class Loop {
 public:
  Loop();
  ~Loop();

  // Runs tasks, and sleeps between them, until `stop`.
  void run();
  // Runs the tasks that are ready, and never waits. It starts none after `budget` has passed, since
  // a peer that never stops sending keeps some task ready for ever.
  void poll(Duration budget);

  // These three may be called from any thread.
  void stop();
  void post(Task task);
  void after(Duration delay, Task task);

  // For as long as the loop lives.
  void on_signals(std::span<const int> signals, std::function<void(int)> heard);

  asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Never blocks. No task that it was given runs after it has gone away.
class TcpSocket {
 public:
  explicit TcpSocket(Loop& loop);
  TcpSocket(TcpSocket&&) noexcept;
  TcpSocket& operator=(TcpSocket&&) noexcept;
  ~TcpSocket();

  void connect(const Address& peer, std::function<void(std::error_code)> done);
  void when_readable(Task task);
  void when_writable(Task task);
  void finish_sending();

  // These give how many bytes they moved, which may be 0. They fail once the connection has ended.
  [[nodiscard]] std::optional<std::size_t> read_some(std::span<char> into);
  [[nodiscard]] std::optional<std::size_t> peek(std::span<char> into);
  [[nodiscard]] std::optional<std::size_t> write_some(std::string_view bytes);
  // Waits for exactly that many bytes, and gives fewer only if the connection has ended.
  void read_exactly(std::size_t size, std::function<void(std::string)> done);

  int native() const;
  const Address& peer() const;

 private:
  friend class TcpListener;
  struct State;
  std::shared_ptr<State> state_;
};

// When descriptors run out, trying again at once would only spin.
inline constexpr std::chrono::milliseconds pause_after_failed_accept{100};

class TcpListener {
 public:
  using Welcome = std::function<void(TcpSocket)>;

  explicit TcpListener(Loop& loop);
  ~TcpListener();

  // May be tried again after a failure. On :: it hears IPv4 too.
  [[nodiscard]] std::error_code listen(const Address& local);
  // Takes one connection a turn of the loop, so that a crowd at the door starves nobody inside.
  void accept_each(Welcome welcome);
  void close();

  Address local() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace fracas
