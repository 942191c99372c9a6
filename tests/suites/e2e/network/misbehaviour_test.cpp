#include <atomic>
#include <fstream>
#include <random>
#include <sstream>
#include <thread>

#include <gmock/gmock.h>
#include <sys/socket.h>

#include "shared/platform/process.hpp"
#include "tests/suites/e2e/network/programs.hpp"
#include "tests/support/loopback/players.hpp"
#include "tests/support/loopback/relay.hpp"
#include "tests/support/loopback/sockets.hpp"

namespace fracas {
namespace {

using Totals = std::map<std::string, double>;

// The server's metrics, each summed over its labels.
Totals read_metrics(std::uint16_t port) {
  const Descriptor socket = connect_to_loopback(port);
  send_bytes(socket, "GET /metrics HTTP/1.1\r\nConnection: close\r\n\r\n");
  std::string page(1 << 20, '\0');
  page.resize(static_cast<std::size_t>(
      std::max<ssize_t>(recv(socket.number(), page.data(), page.size(), MSG_WAITALL), 0)));
  Totals totals;
  std::istringstream lines{page};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("fracas_")) continue;
    totals[line.substr(0, line.find_first_of("{ "))] += std::stod(line.substr(line.rfind(' ')));
  }
  return totals;
}

std::size_t resident_megabytes(int process) {
  std::ifstream status{fmt::format("/proc/{}/status", process)};
  std::string word;
  while (status >> word && word != "VmRSS:") {
  }
  std::size_t kilobytes = 0;
  status >> kilobytes;
  return kilobytes / 1024;
}

// Does to a server, round after round, what broken clients and scanners do.
class Nuisance {
 public:
  static constexpr int datagrams_per_round = 400;
  static constexpr std::size_t most_idle_connections = 300;

  explicit Nuisance(std::uint16_t port)
      : port_(port), thread_([this](const std::stop_token& stop) {
          for (; !stop.stop_requested(); ++rounds_) {
            send_garbage_datagrams();
            open_connections_and_dawdle();
            send_oversized_frame();
            flood_chat();
          }
        }) {}

  int rounds() const { return rounds_; }

 private:
  std::string noise(std::size_t size) {
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random_());
    return bytes;
  }

  void send_garbage_datagrams() {
    for (int count = 0; count < datagrams_per_round; ++count) {
      writer_.send(socket_, {loopback_port(port_)}, noise(random_() % datagram_capacity));
    }
    writer_.flush();
  }

  // A third stay silent, a third send noise, and a third begin a long handshake a byte at a time.
  void open_connections_and_dawdle() {
    for (int count = 0; count < 4; ++count) {
      idle_.push_back(connect_to_loopback(port_));
      send_bytes(connect_to_loopback(port_), noise(200));
      send_bytes(slow_.emplace_back(connect_to_loopback(port_)), "\x16\x03\x01\x3f\xff");
    }
    for (const Descriptor& connection : slow_) send_bytes(connection, "x");
    for (auto* connections : {&idle_, &slow_}) {
      while (connections->size() > most_idle_connections) connections->pop_front();
    }
  }

  void send_oversized_frame() const {
    BareClient client{port_};
    client.send(std::string(100 * max_client_message_bytes, 'x'));
    EXPECT_EQ(client.await_end(), std::nullopt);
  }

  void flood_chat() {
    if (!chatter_) chatter_.emplace(port_).say_hello(protocol_version, "Chatter");
    for (int count = 0; count < 10; ++count)
      chatter_->send(chat_message("buy gold " + std::to_string(random_())));
    chatter_->poll();
  }

  std::uint16_t port_;
  std::mt19937 random_{1};
  UdpSocket socket_ = UdpSocket::bind(loopback_port(0)).value();
  UdpWriter writer_;
  std::deque<Descriptor> idle_;
  std::deque<Descriptor> slow_;
  std::optional<BareClient> chatter_;
  std::atomic<int> rounds_ = 0;
  std::jthread thread_;
};

TEST(Misbehaviour, CostsSixtyFourPlayersNothingAndKeepsNoNewcomerOut) {
  raise_open_file_limit();
  const std::uint16_t metrics_port = local_address(reserve_closed_port().number()).port;
  RunningServer server{
      {"--map=pit", "--max-players=70", "--metrics-port=" + std::to_string(metrics_port)},
      // The address sanitizer would hold on to freed memory.
      {"FRACAS_HANDSHAKES=200", "ASAN_OPTIONS=quarantine_size_mb=1"}};
  Crowd swarm{server.address(), 64};

  // This one takes its snapshots over TCP, keeps sending, and never reads again.
  Relay relay{loopback_port(server.port()), {.udp_up = false, .udp_down = false}};
  Players players;
  ASSERT_TRUE(is_playing(players.join(relay.address(), {.name = "Deaf", .lean = true})));
  relay.set({.udp_up = false, .udp_down = false, .tcp_down = false});

  const Totals before = read_metrics(metrics_port);
  std::optional<Nuisance> nuisance{server.port()};
  const auto endure = [&](int rounds) {
    const int wanted = nuisance->rounds() + rounds;
    EXPECT_TRUE(players.until([&] { return nuisance->rounds() >= wanted; }));
    return resident_megabytes(server.process().id());
  };
  const std::size_t early_megabytes = endure(60);
  const Connection& newcomer = players.join(server.address(), {.name = "New"});
  EXPECT_TRUE(is_playing(newcomer) && players.keeps_playing(newcomer));
  endure(100);
  const std::size_t late_megabytes = endure(100);
  const Totals after = read_metrics(metrics_port);
  nuisance.reset();
  const auto report = finish_in_good_order(swarm);
  const auto grown = [&](const std::string& name) { return after.at(name) - before.at(name); };

  // By the server's own ticks, not the clock. A busy machine may make it shed snapshots, and say
  // so.
  const double due_each = grown("fracas_tick_seconds_count") / packet_interval.count();
  const double shed_each = grown("fracas_shed_snapshots_total") / 64;
  const double fewest =
      report["slowest_client_snapshots_per_s"].get<double>() * report["seconds"].get<double>();
  fmt::print("of {:.0f} snapshots due to each, {:.0f} were shed; memory went from {} to {} MB\n",
             due_each, shed_each, early_megabytes, late_megabytes);
  EXPECT_GT(fewest, 0.9 * (due_each - shed_each));
  EXPECT_EQ(report["resumed"], 0);
  EXPECT_THAT(newcomer.link().chat_lines(),
              testing::Contains(testing::Field(&ChatLine::name, "Chatter")));

  EXPECT_GT(grown("fracas_stray_datagrams_total"), 100 * Nuisance::datagrams_per_round);
  EXPECT_GT(grown("fracas_failed_handshakes_total"), 2000);
  EXPECT_LE(after.at("fracas_handshakes"), 200 + 2);
  EXPECT_LT(std::ranges::count(server.process().errors(), '\n'), 500);
  EXPECT_LT(late_megabytes, early_megabytes + 16);
  expect_clean_stop_and_sound_logs(server);
}

}  // namespace
}  // namespace fracas
