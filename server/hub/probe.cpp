#include "server/hub/probe.hpp"

#include <utility>

#include "shared/wire/hello.hpp"

namespace fracas {

std::shared_ptr<Probe> Probe::start(Loop& loop, TlsContext pinned, Duration time, Verdict verdict) {
  std::shared_ptr<Probe> probe{new Probe{loop, std::move(pinned), std::move(verdict)}};
  loop.after(time, [weak = std::weak_ptr{probe}] {
    if (const auto self = weak.lock()) self->conclude(false);
  });
  return probe;
}

void Probe::connect_to(const Address& address) {
  connecting_.emplace(loop_).connect(address, [this](std::error_code error) {
    if (error) {
      conclude(false);
    } else {
      greet_over(*std::exchange(connecting_, std::nullopt));
    }
  });
}

// A server of another version refuses the hello, which is an answer too.
void Probe::greet_over(TcpSocket socket) {
  const auto greet = [this](const PublicKey& /*key*/) {
    stream_->send(hello_message().SerializeAsString());
    stream_->flush();
  };
  stream_ = Stream::open(loop_, std::move(socket), tls_, max_server_message_bytes,
                         {.opened = greet,
                          .received = [this](const std::string& /*answer*/) { conclude(true); },
                          .closed = [this](const Error& /*cause*/) { conclude(false); }});
}

// The verdict may let go of the probe.
void Probe::conclude(bool reached) {
  connecting_.reset();
  stream_.reset();
  if (const Verdict verdict = std::exchange(verdict_, nullptr)) verdict(reached);
}

}  // namespace fracas
