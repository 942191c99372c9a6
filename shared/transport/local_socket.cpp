#include "shared/transport/local_socket.hpp"

#include <asio/io_context.hpp>
#include <asio/local/stream_protocol.hpp>
#include <asio/read.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>

#include "shared/platform/sockets.hpp"
#include "shared/transport/asio_types.hpp"

namespace fracas {
namespace {

using Local = asio::local::stream_protocol;

Error cause_of(asio::error_code error, std::chrono::seconds time) {
  if (error != asio::error::operation_aborted) return explain(to_standard(error));
  return {fmt::format("the message took more than {} s", time.count())};
}

}  // namespace

struct LocalSocket::State : std::enable_shared_from_this<State> {
  explicit State(asio::io_context& context) : socket(context), deadline(context) {}

  void cancel_after(std::chrono::seconds time) {
    deadline.expires_after(time);
    deadline.async_wait([weak = weak_from_this()](asio::error_code called_off) {
      if (const auto self = weak.lock(); self && !called_off) self->socket.cancel();
    });
  }

  Local::socket socket;
  asio::steady_timer deadline;
  std::string bytes;
};

LocalSocket::LocalSocket(Loop& loop) : state_(std::make_shared<State>(loop.context())) {}

tl::expected<LocalSocket, std::error_code> LocalSocket::connect(
    Loop& loop, const std::filesystem::path& path) try {
  LocalSocket connected{loop};
  connected.state_->socket.connect(ShortPath{path}.text());
  return connected;
} catch (const asio::system_error& failure) {
  return tl::unexpected(to_standard(failure.code()));
}

void LocalSocket::send(std::string message, std::chrono::seconds time,
                       std::function<void(Result<>)> done) const {
  state_->bytes = std::move(message);
  state_->cancel_after(time);
  asio::async_write(
      state_->socket, asio::buffer(state_->bytes),
      [state = state_, time, done = std::move(done)](asio::error_code error, std::size_t /*size*/) {
        if (!error) std::ignore = state->socket.shutdown(Local::socket::shutdown_send, error);
        done(error ? fail(cause_of(error, time)) : Result<>{});
      });
}

void LocalSocket::receive(MessageLimit limit, std::function<void(Result<std::string>)> done) const {
  state_->bytes.clear();
  state_->cancel_after(limit.time);
  asio::async_read(state_->socket, asio::dynamic_buffer(state_->bytes, limit.bytes + 1),
                   [state = state_, limit, done = std::move(done)](asio::error_code error,
                                                                   std::size_t /*size*/) {
                     if (error == asio::error::eof) {
                       done(std::move(state->bytes));
                     } else {
                       done(error ? fail(cause_of(error, limit.time))
                                  : fail("the message has more than {} bytes", limit.bytes));
                     }
                   });
}

struct LocalListener::State : std::enable_shared_from_this<State> {
  State(Loop& owner, Welcome greet)
      : loop(owner), acceptor(owner.context(), Local{}), welcome(std::move(greet)) {}

  void accept_next() {
    const LocalSocket next{loop};
    acceptor.async_accept(
        next.state_->socket, [weak = weak_from_this(), next](asio::error_code error) {
          const auto self = weak.lock();
          if (!self) return;
          if (!error) self->welcome(next);
          self->loop.after(error ? pause_after_failed_accept : Duration{}, [weak] {
            if (const auto listener = weak.lock()) listener->accept_next();
          });
        });
  }

  Loop& loop;
  Local::acceptor acceptor;
  Welcome welcome;
};

tl::expected<LocalListener, std::error_code> LocalListener::open(Loop& loop,
                                                                 const std::filesystem::path& path,
                                                                 Welcome welcome) try {
  LocalListener listener;
  listener.state_ = std::make_shared<State>(loop, std::move(welcome));
  Local::acceptor& acceptor = listener.state_->acceptor;
  keep_private(acceptor.native_handle());
  acceptor.bind(ShortPath{path}.text());
  acceptor.listen();
  listener.state_->accept_next();
  return listener;
} catch (const asio::system_error& failure) {
  return tl::unexpected(to_standard(failure.code()));
}

}  // namespace fracas
