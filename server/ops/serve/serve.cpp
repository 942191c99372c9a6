#include "server/ops/serve/serve.hpp"

#include <csignal>

#include "server/ops/admin/socket.hpp"
#include "server/ops/agones/fleet_member.hpp"
#include "server/ops/monitor/metrics.hpp"
#include "server/ops/serve/stop_signals.hpp"
#include "server/service/metrics_endpoint.hpp"
#include "server/service/open_port.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/base/version.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/signals.hpp"

namespace fracas {
namespace {

constexpr std::chrono::milliseconds tending_interval{250};

Measurements measure(Server& server) {
  return {server.host().stats(), server.host().statuses(), server.disk().stats(),
          server.store().errors()};
}

class Service {
 public:
  explicit Service(const Invocation& invocation) : invocation_{invocation} {}
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;

  ~Service() {
    endpoint_.reset();
    admin_.reset();
    server_.reset();
    if (fleet_) fleet_->shut_down();
  }

  Result<> start() {
    auto config = load_config(invocation_.sources);
    if (!config) return fail(summarise(config.error()));
    style_diagnostics(config->log_format, config->log_level);
    for (const std::string& hint : unknown_variables(invocation_.sources)) {
      diagnostic_text(Severity::warning, {}, hint);
    }
    auto server = Server::open(invocation_, std::move(*config), desk_);
    if (!server) return fail(server.error());
    server_ = std::move(*server);
    desk_.open(*server_);
    return open_admin().and_then([&] { return open_endpoint(); }).map([&] { announce(); });
  }

  void run() {
    keep_tending();
    loop_.run();
    diagnostic(Severity::info, {}, "stopping");
  }

 private:
  void keep_tending() {
    tend();
    loop_.after(tending_interval, [this] { keep_tending(); });
  }

  void tend() {
    const Instant now = std::chrono::steady_clock::now();
    server_->tend(now);
    desk_.feed().tend(now);
    reopen_deleted_admin_socket();
    if (fleet_ && server_->draining()) fleet_->drain();
    if (fleet_) fleet_->tend(now, health_of(server_->host().stats()).has_value());
    const bool orphaned = invocation_.sources.local && is_orphaned();
    const bool drained = server_->draining() && server_->rooms().empty();
    if (orphaned || drained || (fleet_ && fleet_->retired())) loop_.stop();
  }

  Result<> open_admin() {
    if (invocation_.is_guest()) return {};
    const auto answer = std::bind_front(&AdminDesk::take_from_socket, &desk_);
    return listen_for_admin(loop_, server_->config().data, answer).map([&](LocalListener listener) {
      admin_ = std::move(listener);
    });
  }

  void reopen_deleted_admin_socket() {
    std::error_code error;
    if (!admin_ || exists(server_->config().data / admin_socket_name, error) || error) return;
    if (const auto opened = open_admin(); !opened)
      diagnostic_rarely(Severity::error, {}, "{}", opened.error().message);
  }

  Result<> open_endpoint() {
    const Config& config = server_->config();
    // The port in the config or the environment belongs to the server that a guest runs beside.
    const bool is_ours =
        !invocation_.is_guest() || invocation_.sources.flags.contains("metrics_port");
    if (config.metrics_port == 0 || !is_ours) return {};
    return endpoint_
        .emplace([this] { return metrics_text(measure(*server_)); },
                 [this] { return health_of(server_->host().stats()); })
        .listen(config.metrics_bind, config.metrics_port)
        .map([&](std::uint16_t port) {
          diagnostic(Severity::info, {}, "metrics are on port {} of {}", port, config.metrics_bind);
        });
  }

  void announce() {
    server_->start();
    if (invocation_.sidecar_port) join_fleet(*invocation_.sidecar_port);
    const Address address = server_->host().address();
    diagnostic(Severity::info, {}, "Fracas {} is listening on {}, TCP and UDP, with its data in {}",
               release_version(), to_string(address), server_->config().data.string());
    announce_port(address.port, server_->fingerprint());
  }

  void join_fleet(std::uint16_t sidecar_port) {
    fleet_.emplace(sidecar_port, FleetRooms{[this](const std::string& name) {
                                              return server_->open_room({name}, Opener::allocation)
                                                  .map([](const RoomPlan& /*plan*/) {});
                                            },
                                            [this](const std::string& name) {
                                              return server_ && server_->rooms().contains(name);
                                            }});
  }

  void obey(int signal) {
    if (signal == hangup_signal && !invocation_.is_guest()) {
      if (const auto done = server_->reload()) {
        diagnostic_text(Severity::info, {}, *done);
      } else {
        diagnostic(Severity::error, {}, "the old settings stay in force: {}", done.error().message);
      }
    } else if (signal == SIGTERM && fleet_ && !server_->draining()) {
      diagnostic(Severity::info, {}, "draining; another signal stops the server at once");
      server_->drain();
      signals_.carry_on();
    } else {
      loop_.stop();
    }
  }

  const Invocation& invocation_;
  Loop loop_;
  StopSignals signals_{[this](int signal) { loop_.post([this, signal] { obey(signal); }); }};
  DiagnosticsOutput diagnostics_;
  AdminDesk desk_{loop_};
  std::unique_ptr<Server> server_;
  std::optional<LocalListener> admin_;
  std::optional<MetricsEndpoint> endpoint_;
  std::optional<FleetMember> fleet_;
};

}  // namespace

Result<> serve(const Invocation& invocation) {
  Service service{invocation};
  return service.start().map([&] { service.run(); });
}

}  // namespace fracas
