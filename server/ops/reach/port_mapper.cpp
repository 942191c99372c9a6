#include "server/ops/reach/port_mapper.hpp"

#include "server/ops/reach/home_router.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/transport/address.hpp"

namespace fracas {

PortMapper::PortMapper(std::uint16_t tcp_port, std::uint16_t udp_port, std::chrono::seconds lease)
    : tcp_port_(tcp_port),
      udp_port_(udp_port),
      lease_(lease),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

std::optional<Result<Address>> PortMapper::outcome() const {
  const std::scoped_lock lock{mutex_};
  return outcome_;
}

void PortMapper::run(const std::stop_token& stop) {
  std::unique_ptr<HomeRouter> router;
  std::condition_variable_any stopped;
  while (!stop.stop_requested()) {
    if (!router) router = HomeRouter::find();
    if (stop.stop_requested()) return;
    const Result<Address> opened = router ? router->forward(tcp_port_, udp_port_, lease_)
                                          : fail("no router answers; UPnP may be turned off in it");
    if (!opened) router.reset();
    publish(opened);
    std::unique_lock lock{mutex_};
    stopped.wait_for(lock, stop, lease_ / 3, [] { return false; });
  }
}

void PortMapper::publish(const Result<Address>& outcome) {
  const auto words_for = [](const Result<Address>& told) {
    return told ? "the router forwards " + to_string(*told) + " to this server"
                : "the router's port is not open: " + told.error().message;
  };
  const std::scoped_lock lock{mutex_};
  if (!outcome_ || words_for(*outcome_) != words_for(outcome))
    diagnostic_text(outcome ? Severity::info : Severity::warning, {}, words_for(outcome));
  outcome_ = outcome;
}

}  // namespace fracas
