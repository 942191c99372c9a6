#include "server/service/metrics_endpoint.hpp"

#include <chrono>

#include <httplib.h>

#include "shared/platform/descriptor.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/sockets.hpp"

namespace fracas {
namespace {

constexpr std::size_t endpoint_threads = 2;
constexpr std::chrono::seconds endpoint_timeout{2};

}  // namespace

MetricsEndpoint::MetricsEndpoint(const std::function<std::string()>& page,
                                 const std::function<Result<>()>& health)
    : http_{std::make_unique<httplib::Server>()} {
  http_->new_task_queue = [] { return new httplib::ThreadPool{endpoint_threads}; };
  // The library's own options would let two servers share the port.
  http_->set_socket_options(allow_rebinding);
  http_->set_read_timeout(endpoint_timeout).set_write_timeout(endpoint_timeout);
  http_->set_keep_alive_timeout(endpoint_timeout.count()).set_keep_alive_max_count(1);
  http_->set_payload_max_length(0);

  http_->Get("/metrics", [page](const httplib::Request& /*request*/, httplib::Response& response) {
    response.set_content(page(), "text/plain; version=0.0.4; charset=utf-8");
  });
  http_->Get(
      "/healthz", [health](const httplib::Request& /*request*/, httplib::Response& response) {
        const Result<> healthy = health();
        response.status = healthy ? 200 : 503;
        response.set_content(healthy ? "ok\n" : healthy.error().message + '\n', "text/plain");
      });
}

MetricsEndpoint::~MetricsEndpoint() { http_->stop(); }

Result<std::uint16_t> MetricsEndpoint::listen(const std::string& address, std::uint16_t port) {
  const int bound = port == 0 ? http_->bind_to_any_port(address) : port;
  if (bound < 0 || (port != 0 && !http_->bind_to_port(address, port))) {
    return fail("can't serve metrics on port {} of {}: {}", port, address, last_system_error());
  }
  thread_ = std::jthread{[this] { http_->listen_after_bind(); }};
  // A stop that came before this would be lost.
  while (!http_->is_running()) std::this_thread::yield();
  return static_cast<std::uint16_t>(bound);
}

}  // namespace fracas
