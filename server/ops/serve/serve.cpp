#include "server/ops/serve/serve.hpp"

#include <array>
#include <csignal>
#include <cstdio>

#include <poll.h>
#include <unistd.h>

#include "server/ops/admin/answer.hpp"
#include "server/ops/admin/socket.hpp"
#include "server/ops/agones/fleet_member.hpp"
#include "server/ops/monitor/endpoint.hpp"
#include "server/ops/serve/stop_signals.hpp"
#include "shared/base/journal.hpp"
#include "shared/base/version.hpp"

namespace fracas {
namespace {

constexpr int tending_milliseconds = 250;

Measurements measure(Server& server) {
  return {server.host().figures(), server.host().statuses(), server.disk().figures(),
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
    style_journal(config->log_format, config->log_level);
    for (const std::string& hint : unknown_variables(invocation_.sources)) {
      journal_text(Severity::warning, {}, hint);
    }
    auto server = Server::open(invocation_, std::move(*config));
    if (!server) return fail(server.error());
    server_ = std::move(*server);
    return open_admin().and_then([&] { return open_endpoint(); }).map([&] { announce(); });
  }

  void run() {
    std::array waited{pollfd{signals_.descriptor(), POLLIN, 0}, pollfd{-1, POLLIN, 0}};
    while (!finished()) {
      const Instant now = std::chrono::steady_clock::now();
      server_->tend(now);
      reopen_deleted_admin_socket();
      waited[1].fd = admin_ ? admin_->descriptor() : -1;
      if (fleet_ && server_->draining()) fleet_->drain();
      if (fleet_) fleet_->tend(now, is_healthy(server_->host().figures()));

      if (poll(waited.data(), waited.size(), tending_milliseconds) <= 0) continue;
      if (waited[0].revents != 0) obey_signal();
      if (waited[1].revents != 0) {
        admin_->serve(
            [&](const Result<std::string>& request) { return answer_admin(*server_, request); });
      }
    }
    journal(Severity::info, {}, "stopping");
  }

 private:
  Result<> open_admin() {
    if (invocation_.is_guest()) return {};
    return AdminListener::open(server_->config().data).map([&](AdminListener listener) {
      admin_ = std::move(listener);
    });
  }

  void reopen_deleted_admin_socket() {
    std::error_code error;
    if (!admin_ || exists(server_->config().data / admin_socket_name, error) || error) return;
    if (const auto opened = open_admin(); !opened)
      journal_rarely(Severity::error, {}, "{}", opened.error().message);
  }

  Result<> open_endpoint() {
    const Config& config = server_->config();
    // The port in the config or the environment belongs to the server that a guest runs beside.
    const bool is_ours =
        !invocation_.is_guest() || invocation_.sources.flags.contains("metrics_port");
    if (config.metrics_port == 0 || !is_ours) return {};
    return endpoint_.emplace([this] { return measure(*server_); })
        .listen(config.metrics_bind, config.metrics_port)
        .map([&](std::uint16_t port) {
          journal(Severity::info, {}, "metrics are on port {} of {}", port, config.metrics_bind);
        });
  }

  void announce() {
    server_->host().start();
    if (invocation_.sidecar_port) join_fleet(*invocation_.sidecar_port);
    const Address address = server_->host().address();
    journal(Severity::info, {}, "Fracas {} is listening on {}, TCP and UDP, with its data in {}",
            release_version(), to_string(address), server_->config().data.string());
    const std::string line = fmt::format("listening on port {} with key {}\n", address.port,
                                         to_hex(server_->fingerprint()));
    std::fputs(line.c_str(), stdout);
    std::fflush(stdout);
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

  void obey_signal() {
    const std::optional<int> signal = signals_.take();
    if (!signal) return;
    if (signal == SIGHUP && !invocation_.is_guest()) {
      if (const auto done = server_->reload()) {
        journal_text(Severity::info, {}, *done);
      } else {
        journal(Severity::error, {}, "the old settings stay in force: {}", done.error().message);
      }
    } else if (signal == SIGTERM && fleet_ && !server_->draining()) {
      journal(Severity::info, {}, "draining; another signal stops the server at once");
      server_->drain();
      signals_.carry_on();
    } else {
      told_to_stop_ = true;
    }
  }

  bool finished() {
    const bool orphaned = invocation_.sources.local && getppid() != parent_;
    const bool drained = server_->draining() && server_->rooms().empty();
    return told_to_stop_ || orphaned || drained || (fleet_ && fleet_->retired());
  }

  const Invocation& invocation_;
  pid_t parent_ = getppid();
  StopSignals signals_;
  JournalOutput journal_output_;
  bool told_to_stop_ = false;
  std::unique_ptr<Server> server_;
  std::optional<AdminListener> admin_;
  std::optional<MetricsEndpoint> endpoint_;
  std::optional<FleetMember> fleet_;
};

}  // namespace

Result<> serve(const Invocation& invocation) {
  Service service{invocation};
  return service.start().map([&] { service.run(); });
}

}  // namespace fracas
