#include "shared/transport/loop.hpp"

#include <utility>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

#include "shared/platform/sockets.hpp"
#include "shared/transport/asio_types.hpp"

namespace fracas {
namespace {

using Executor = asio::io_context::executor_type;
using Tcp = asio::ip::tcp;
using AsioSocket = asio::basic_stream_socket<Tcp, Executor>;
using AsioAcceptor = asio::basic_socket_acceptor<Tcp, Executor>;
using AsioTimer = asio::steady_timer::rebind_executor<Executor>::other;

void prepare(AsioSocket& socket) {
  asio::error_code ignored;
  std::ignore = socket.non_blocking(true, ignored);
  std::ignore = socket.set_option(Tcp::no_delay{true}, ignored);
  std::ignore = socket.set_option(AsioSocket::keep_alive{true}, ignored);
  keep_from_children(socket.native_handle());
  tune_for_play(socket.native_handle());
}

std::optional<std::size_t> unless_ended(std::size_t moved, asio::error_code error) {
  if (error && error != asio::error::would_block) return std::nullopt;
  return moved;
}

void await_signals(const std::shared_ptr<asio::signal_set>& signals,
                   std::function<void(int)> heard) {
  signals->async_wait([signals, heard = std::move(heard)](asio::error_code error, int signal) {
    if (error) return;
    heard(signal);
    await_signals(signals, heard);
  });
}

}  // namespace

struct Loop::State {
  asio::io_context context{1};
  asio::executor_work_guard<Executor> keep_running{context.get_executor()};
};

Loop::Loop() : state_(std::make_unique<State>()) {}
Loop::~Loop() = default;

asio::io_context& Loop::context() { return state_->context; }
void Loop::run() { state_->context.run(); }
void Loop::stop() { state_->context.stop(); }
void Loop::post(Task task) { asio::post(state_->context, std::move(task)); }

void Loop::poll(Duration budget) {
  const Instant deadline = std::chrono::steady_clock::now() + budget;
  while (state_->context.poll_one() > 0 && std::chrono::steady_clock::now() < deadline) {
  }
}

void Loop::after(Duration delay, Task task) {
  const auto timer = std::make_shared<AsioTimer>(state_->context, delay);
  timer->async_wait([timer, task = std::move(task)](asio::error_code) { task(); });
}

void Loop::on_signals(std::span<const int> signals, std::function<void(int)> heard) {
  const auto set = std::make_shared<asio::signal_set>(context());
  for (const int signal : signals) set->add(signal);
  await_signals(set, std::move(heard));
}

struct TcpSocket::State : std::enable_shared_from_this<State> {
  explicit State(asio::io_context& context) : socket(context) {}

  void wait(AsioSocket::wait_type event, Task task) {
    socket.async_wait(event, [alive = weak_from_this(), task = std::move(task)](asio::error_code) {
      if (!alive.expired()) task();
    });
  }

  // Not `asio::async_read`, whose next step may run after the socket has gone away.
  void read_on(std::string bytes, std::size_t size, std::function<void(std::string)> done) {
    wait(AsioSocket::wait_read, [this, bytes = std::move(bytes), size, done = std::move(done)] {
      std::string more(size - bytes.size(), '\0');
      asio::error_code error;
      more.resize(socket.read_some(asio::buffer(more), error));
      if (!unless_ended(more.size(), error) || bytes.size() + more.size() == size) {
        done(bytes + more);
      } else {
        read_on(bytes + more, size, done);
      }
    });
  }

  AsioSocket socket;
  Address peer;
};

TcpSocket::TcpSocket(Loop& loop) : state_(std::make_shared<State>(loop.context())) {}
TcpSocket::TcpSocket(TcpSocket&&) noexcept = default;
TcpSocket& TcpSocket::operator=(TcpSocket&&) noexcept = default;
TcpSocket::~TcpSocket() = default;

void TcpSocket::connect(const Address& peer, std::function<void(std::error_code)> done) {
  state_->peer = peer;
  state_->socket.async_connect(to_asio(peer), [alive = std::weak_ptr{state_},
                                               done = std::move(done)](asio::error_code error) {
    if (alive.expired()) return;
    if (!error) prepare(alive.lock()->socket);
    done(to_standard(error));
  });
}

void TcpSocket::when_readable(Task task) { state_->wait(AsioSocket::wait_read, std::move(task)); }
void TcpSocket::when_writable(Task task) { state_->wait(AsioSocket::wait_write, std::move(task)); }

void TcpSocket::finish_sending() {
  asio::error_code ignored;
  std::ignore = state_->socket.shutdown(AsioSocket::shutdown_send, ignored);
}

std::optional<std::size_t> TcpSocket::read_some(std::span<char> into) {
  asio::error_code error;
  const std::size_t moved = state_->socket.read_some(asio::buffer(into.data(), into.size()), error);
  return unless_ended(moved, error);
}

std::optional<std::size_t> TcpSocket::peek(std::span<char> into) {
  asio::error_code error;
  const std::size_t seen = state_->socket.receive(asio::buffer(into.data(), into.size()),
                                                  AsioSocket::message_peek, error);
  return unless_ended(seen, error);
}

std::optional<std::size_t> TcpSocket::write_some(std::string_view bytes) {
  asio::error_code error;
  const std::size_t moved = state_->socket.write_some(asio::buffer(bytes), error);
  return unless_ended(moved, error);
}

void TcpSocket::read_exactly(std::size_t size, std::function<void(std::string)> done) {
  state_->read_on({}, size, std::move(done));
}

int TcpSocket::native() const { return state_->socket.native_handle(); }
const Address& TcpSocket::peer() const { return state_->peer; }

struct TcpListener::State : std::enable_shared_from_this<State> {
  explicit State(Loop& owner) : loop(owner), acceptor(owner.context()) {}

  void accept_next() {
    if (!acceptor.is_open()) return;
    next = TcpSocket{loop};
    acceptor.async_accept(
        next.state_->socket, next_peer,
        [self = shared_from_this()](asio::error_code error) { self->finish_accepting(error); });
  }

  void finish_accepting(asio::error_code error) {
    if (error) {
      loop.after(pause_after_failed_accept, [self = shared_from_this()] { self->accept_next(); });
    } else if (acceptor.is_open()) {
      prepare(next.state_->socket);
      next.state_->peer = from_asio(next_peer);
      welcome(std::move(next));
      accept_next();
    }
  }

  Loop& loop;
  AsioAcceptor acceptor;
  Welcome welcome;
  TcpSocket next{loop};
  Tcp::endpoint next_peer;
};

TcpListener::TcpListener(Loop& loop) : state_(std::make_shared<State>(loop)) {}
TcpListener::~TcpListener() { close(); }

std::error_code TcpListener::listen(const Address& local) {
  close();
  AsioAcceptor& acceptor = state_->acceptor;
  const Tcp::endpoint endpoint = to_asio(local);
  try {
    acceptor.open(endpoint.protocol());
    keep_from_children(acceptor.native_handle());
    allow_rebinding(acceptor.native_handle());
    if (!local.ip.is_v4()) acceptor.set_option(asio::ip::v6_only{false});
    acceptor.bind(endpoint);
    acceptor.listen();
  } catch (const asio::system_error& failure) {
    return to_standard(failure.code());
  }
  return {};
}

void TcpListener::accept_each(Welcome welcome) {
  state_->welcome = std::move(welcome);
  state_->accept_next();
}

void TcpListener::close() {
  asio::error_code ignored;
  std::ignore = state_->acceptor.close(ignored);
}

Address TcpListener::local() const { return from_asio(state_->acceptor.local_endpoint()); }

}  // namespace fracas
