// One try at reaching a server as a player would, to see that it answers with its key.
#pragma once

#include <memory>
#include <optional>

#include "shared/transport/stream.hpp"

namespace fracas {

class Probe : public std::enable_shared_from_this<Probe> {
 public:
  using Verdict = std::function<void(bool reached)>;

  // The verdict comes once, from the loop, within that time, unless the probe has gone away.
  [[nodiscard]] static std::shared_ptr<Probe> start(Loop& loop, TlsContext pinned, Duration time,
                                                    Verdict verdict);

  // Call one of these.
  void connect_to(const Address& address);
  void greet_over(TcpSocket socket);

 private:
  Probe(Loop& loop, TlsContext pinned, Verdict verdict)
      : loop_(loop), tls_(std::move(pinned)), verdict_(std::move(verdict)) {}

  void conclude(bool reached);

  Loop& loop_;
  TlsContext tls_;
  Verdict verdict_;
  std::optional<TcpSocket> connecting_;
  std::shared_ptr<Stream> stream_;
};

}  // namespace fracas
