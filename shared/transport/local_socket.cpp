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

  void write_queued() {
    if (!writing.empty() || broken) return;
    if (queued.empty()) {
      if (asio::error_code ignored; finishing)
        std::ignore = socket.shutdown(Local::socket::shutdown_send, ignored);
      return;
    }
    writing = std::exchange(queued, {});
    asio::async_write(socket, asio::buffer(writing),
                      [self = shared_from_this()](asio::error_code error, std::size_t /*size*/) {
                        self->broken = static_cast<bool>(error);
                        self->writing.clear();
                        self->write_queued();
                      });
  }

  Local::socket socket;
  asio::steady_timer deadline;
  std::string bytes;  // that were read
  std::string queued;
  std::string writing;
  bool finishing = false;
  bool broken = false;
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

void LocalSocket::send(std::string_view bytes) const {
  state_->deadline.cancel();
  state_->queued += bytes;
  state_->write_queued();
}

void LocalSocket::finish(std::chrono::seconds time) const {
  state_->finishing = true;
  state_->cancel_after(time);
  state_->write_queued();
}

std::size_t LocalSocket::queued_bytes() const { return state_->queued.size(); }

bool LocalSocket::is_broken() const { return state_->broken; }

void LocalSocket::receive_each(std::function<void(std::string_view)> take) const {
  state_->deadline.cancel();
  state_->bytes.resize(64 << 10);
  state_->socket.async_read_some(
      asio::buffer(state_->bytes),
      [self = *this, take = std::move(take)](asio::error_code error, std::size_t size) {
        take(std::string_view{self.state_->bytes}.substr(0, size));
        if (!error) self.receive_each(take);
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
