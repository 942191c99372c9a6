// The only file that includes Asio, which is slow to compile.
#include "shared/transport/loop.hpp"

#include <cstring>
#include <utility>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>

#include "shared/transport/native.hpp"

namespace fracas {
namespace {

using Executor = asio::io_context::executor_type;
using Tcp = asio::ip::tcp;
using AsioSocket = asio::basic_stream_socket<Tcp, Executor>;
using AsioAcceptor = asio::basic_socket_acceptor<Tcp, Executor>;
using AsioTimer = asio::steady_timer::rebind_executor<Executor>::other;

// The kernel holds no more unsent bytes than this. The rest wait with us, where a newer snapshot
// can still replace an older one.
constexpr int unsent_bytes = 4096;
// A peer that vanished, as one does whose address changed, is noticed after about 20 s.
constexpr int quiet_seconds_before_probing = 8;
constexpr int seconds_between_probes = 3;
constexpr int probes = 4;
// When descriptors run out, trying again at once would only spin.
constexpr std::chrono::milliseconds pause_after_failed_accept{100};

Tcp::endpoint to_asio(const Address& address) {
  const SocketAddress native = to_native(address, family_of(address.ip));
  Tcp::endpoint converted;
  std::memcpy(converted.data(), &native, native.size());
  return converted;
}

// Asio's own category doesn't compare equal to std::errc.
std::error_code to_standard(asio::error_code error) {
  return {error.value(), std::generic_category()};
}

void tune_for_play(AsioSocket& socket) {
  asio::error_code ignored;
  std::ignore = socket.non_blocking(true, ignored);
  const int native = socket.native_handle();
  // Asio leaves sockets to be inherited, and the game starts a server as its child.
  fcntl(native, F_SETFD, FD_CLOEXEC);
  set_socket_option(native, IPPROTO_TCP, TCP_NODELAY, 1);
  set_socket_option(native, IPPROTO_TCP, TCP_NOTSENT_LOWAT, unsent_bytes);
  set_socket_option(native, SOL_SOCKET, SO_KEEPALIVE, 1);
  set_socket_option(native, IPPROTO_TCP, TCP_KEEPIDLE, quiet_seconds_before_probing);
  set_socket_option(native, IPPROTO_TCP, TCP_KEEPINTVL, seconds_between_probes);
  set_socket_option(native, IPPROTO_TCP, TCP_KEEPCNT, probes);
}

}  // namespace

struct Loop::State {
  asio::io_context context{1};
  asio::executor_work_guard<Executor> keep_running{context.get_executor()};
};

Loop::Loop() : state_(std::make_unique<State>()) {}
Loop::~Loop() = default;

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

struct TcpSocket::State : std::enable_shared_from_this<State> {
  explicit State(asio::io_context& context) : socket(context) {}

  void wait(AsioSocket::wait_type event, Task task) {
    socket.async_wait(event, [alive = weak_from_this(), task = std::move(task)](asio::error_code) {
      if (!alive.expired()) task();
    });
  }

  AsioSocket socket;
  Address peer;
};

TcpSocket::TcpSocket(Loop& loop) : state_(std::make_shared<State>(loop.state_->context)) {}
TcpSocket::TcpSocket(TcpSocket&&) noexcept = default;
TcpSocket& TcpSocket::operator=(TcpSocket&&) noexcept = default;
TcpSocket::~TcpSocket() = default;

void TcpSocket::connect(const Address& peer, std::function<void(std::error_code)> done) {
  state_->peer = peer;
  state_->socket.async_connect(to_asio(peer), [alive = std::weak_ptr{state_},
                                               done = std::move(done)](asio::error_code error) {
    if (alive.expired()) return;
    if (!error) tune_for_play(alive.lock()->socket);
    done(to_standard(error));
  });
}

void TcpSocket::when_readable(Task task) { state_->wait(AsioSocket::wait_read, std::move(task)); }
void TcpSocket::when_writable(Task task) { state_->wait(AsioSocket::wait_write, std::move(task)); }
int TcpSocket::native() const { return state_->socket.native_handle(); }
const Address& TcpSocket::peer() const { return state_->peer; }

struct TcpListener::State : std::enable_shared_from_this<State> {
  explicit State(Loop& owner) : loop(owner), acceptor(owner.state_->context) {}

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
      tune_for_play(next.state_->socket);
      next.state_->peer = from_native(*next_peer.data());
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
    fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
    // So that a restarted server gets its port back at once.
    acceptor.set_option(AsioAcceptor::reuse_address{true});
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

Address TcpListener::local() const { return local_address(state_->acceptor.native_handle()); }

}  // namespace fracas
