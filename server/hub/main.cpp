// fracas-hub: a list of games, a meeting point and a relay, for hosts whom nobody can reach
// directly.
#include <csignal>
#include <cstdio>

#include <CLI/CLI.hpp>

#include "server/hub/hub.hpp"
#include "server/service/diagnostics_output.hpp"
#include "server/service/metrics_endpoint.hpp"
#include "server/service/open_port.hpp"
#include "shared/base/text.hpp"
#include "shared/base/version.hpp"
#include "shared/platform/folders.hpp"
#include "shared/platform/process.hpp"

namespace fracas {
namespace {

constexpr auto examples = R"(Examples:
  fracas-hub
  fracas-hub --port 7470 --data /srv/hub --metrics-port 9470

Hosts name it with `fracas-server --hub HOST:PORT`, or in the game's settings. Each option is also a
variable, such as FRACAS_GUESTS_PER_HOST.)";

struct Options {
  std::string bind = "::";
  std::uint16_t port = default_hub_port;
  std::string data = (data_folder() / "hub").string();
  std::string metrics_bind = "127.0.0.1";
  std::uint16_t metrics_port = 0;
  HubLimits limits;
};

void add_options(CLI::App& app, Options& options) {
  const auto add = [&](const std::string& name, auto& field, const std::string& help) {
    std::string variable = "FRACAS_" + name;
    for (char& letter : variable)
      letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
    return app.add_option("--" + name, field, help)->envname(variable)->capture_default_str();
  };
  const auto add_limit = [&](const std::string& name, std::size_t& field, const std::string& help) {
    add(name, field, help)->check(CLI::Range(1, 1'000'000).description(""))->group("Limits");
  };
  add("bind", options.bind, "The address to listen on; :: is all, IPv4 too");
  add("port", options.port, "The TCP and UDP port; 0 takes a free one");
  add("data", options.data, "The folder for its key");
  add("metrics-bind", options.metrics_bind, "The address of /metrics and /healthz");
  add("metrics-port", options.metrics_port, "Their port; 0 is off");
  HubLimits& limits = options.limits;
  add_limit("hosts", limits.hosts, "Servers that may register");
  add_limit("hosts-per-address", limits.hosts_per_address, "Those from one address");
  add_limit("guests", limits.guests, "Guests that it puts through");
  add_limit("guests-per-host", limits.guests_per_host, "Those of one server");
  add_limit("guests-per-address", limits.guests_per_address, "Those from one address");
  add_limit("handshakes", limits.handshakes, "Connections that are neither yet");
  add_limit("handshakes-per-address", limits.handshakes_per_address, "Those from one address");
  add_limit("handshakes-per-address-per-minute", limits.handshakes_per_address_per_minute,
            "New connections from one address");
  add("spare-loopback", limits.spare_loopback, "Loopback has no limits per address")
      ->group("Limits");
  app.set_version_flag("--version", fmt::format("fracas-hub {}", release_version()));
  app.footer(examples);
}

void warn_of_few_open_files(const HubLimits& limits) {
  const std::size_t allowed = raise_open_file_limit();
  const std::size_t needed = limits.hosts + 2 * limits.guests + limits.handshakes;
  if (allowed >= needed) return;
  diagnostic(Severity::warning, {},
             "the limit on open files is {}, and a full hub needs {}; raise it with ulimit -n or "
             "LimitNOFILE",
             allowed, needed);
}

Result<> run_hub(const Options& options) {
  const DiagnosticsOutput diagnostics;
  const auto ip = parse_ip_address(options.bind);
  if (!ip) return fail("--bind: {}", ip.error().message);
  const auto key = Key::load_or_create(std::filesystem::path{options.data} / "hub.key");
  if (!key) return fail(key.error());
  warn_of_few_open_files(options.limits);

  Loop loop;
  TcpListener listener{loop};
  auto socket = open_port(listener, *ip, options.port);
  if (!socket) return fail(socket.error());
  HubCounters counters;
  const Hub hub{loop, listener, std::move(*socket), *key, options.limits, counters};
  MetricsEndpoint endpoint{[&] { return metrics_text(counters); },
                           [&] { return health_of(counters, std::chrono::steady_clock::now()); }};
  if (options.metrics_port != 0) {
    const auto served = endpoint.listen(options.metrics_bind, options.metrics_port);
    if (!served) return fail(served.error());
  }
  loop.on_signals(std::array{SIGINT, SIGTERM}, [&](int /*signal*/) { loop.stop(); });
  diagnostic(Severity::info, {}, "the hub of Fracas {} is listening on {}, TCP and UDP",
             release_version(), to_string(listener.local()));
  announce_port(listener.local().port, key->fingerprint());
  loop.run();
  return {};
}

}  // namespace
}  // namespace fracas

int main(int count, char** words) try {
  CLI::App app{"Lists Fracas games, and connects guests to hosts behind routers.", "fracas-hub"};
  fracas::Options options;
  fracas::add_options(app, options);
  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    fmt::print(stderr, "fracas-hub: {} (see --help)\n", fracas::printable(error.what()));
    return 2;
  }
  const fracas::Result<> ended = fracas::run_hub(options);
  if (!ended) fmt::print(stderr, "fracas-hub: {}\n", fracas::printable(ended.error().message));
  return ended ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "fracas-hub: %s\n", error.what());
  return 1;
}
