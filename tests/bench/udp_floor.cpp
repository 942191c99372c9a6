// The CPU that an encrypted UDP server spends per player with no game at all: batched receive,
// AES-GCM open and seal, batched send. It uses none of Fracas's own transport, whose waste would
// otherwise raise the floor that it is measured against.
#include <array>
#include <chrono>
#include <cstdio>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <netinet/in.h>
#include <openssl/evp.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "shared/base/numbers.hpp"
#include "shared/base/time.hpp"

namespace fracas {
namespace {

constexpr unsigned batch_size = 64;
constexpr int input_bytes = 24;
constexpr int snapshot_bytes = 250;
constexpr int tag_bytes = 16;

using Datagram = std::array<unsigned char, 1200>;

struct Socket {
  int number = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};

  Socket() {
    socklen_t size = sizeof address;
    if (bind(number, name(), size) != 0 || getsockname(number, name(), &size) != 0) {
      throw std::system_error{errno, std::generic_category(), "can't open a socket"};
    }
  }
  sockaddr* name() { return reinterpret_cast<sockaddr*>(&address); }
};

// A fixed key and nonce cost the same as real ones, and nothing here is secret.
class Cipher {
 public:
  Cipher() {
    EVP_EncryptInit_ex(context_.get(), EVP_aes_128_gcm(), nullptr, zeros_.data(), zeros_.data());
  }

  std::size_t seal(Datagram& out, int size) {
    int written = 0;
    EVP_EncryptInit_ex(context_.get(), nullptr, nullptr, nullptr, zeros_.data());
    EVP_EncryptUpdate(context_.get(), out.data(), &written, zeros_.data(), size);
    EVP_EncryptFinal_ex(context_.get(), out.data() + size, &written);
    EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_GET_TAG, tag_bytes, out.data() + size);
    return static_cast<std::size_t>(size) + tag_bytes;
  }

  bool open(Datagram& in, int size) {
    int written = 0;
    EVP_DecryptInit_ex(context_.get(), nullptr, nullptr, nullptr, zeros_.data());
    EVP_DecryptUpdate(context_.get(), in.data(), &written, in.data(), size);
    EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_SET_TAG, tag_bytes, in.data() + size);
    return EVP_DecryptFinal_ex(context_.get(), in.data() + size, &written) == 1;
  }

 private:
  Datagram zeros_{};
  std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context_{EVP_CIPHER_CTX_new(),
                                                                      EVP_CIPHER_CTX_free};
};

class FloorServer {
 public:
  FloorServer() {
    const int bytes = 8 << 20;
    setsockopt(socket.number, SOL_SOCKET, SO_RCVBUF, &bytes, sizeof bytes);
  }

  void receive_inputs() {
    for (int count = batch_size; count == batch_size;) {
      for (unsigned slot = 0; slot < batch_size; ++slot)
        prepare(slot, senders_[slot], sizeof(Datagram));
      count = recvmmsg(socket.number, messages_.data(), batch_size, 0, nullptr);
      for (int slot = 0; slot < count; ++slot) {
        if (cipher_.open(buffers_[static_cast<unsigned>(slot)], input_bytes)) ++opened;
      }
    }
  }

  // To every other client, from `first` on.
  void send_snapshots(std::vector<Socket>& clients, std::size_t first) {
    unsigned queued = 0;
    for (std::size_t index = first; index < clients.size(); index += 2) {
      prepare(queued, clients[index].address, cipher_.seal(buffers_[queued], snapshot_bytes));
      if (++queued < batch_size && index + 2 < clients.size()) continue;
      sent += std::max(0, sendmmsg(socket.number, messages_.data(), std::exchange(queued, 0), 0));
    }
  }

  Socket socket;
  double opened = 0;
  double sent = 0;

 private:
  void prepare(unsigned slot, sockaddr_in& peer, std::size_t size) {
    parts_[slot] = {buffers_[slot].data(), size};
    messages_[slot].msg_hdr = {
        .msg_name = &peer, .msg_namelen = sizeof peer, .msg_iov = &parts_[slot], .msg_iovlen = 1};
  }

  Cipher cipher_;
  std::array<Datagram, batch_size> buffers_{};
  std::array<iovec, batch_size> parts_{};
  std::array<mmsghdr, batch_size> messages_{};
  std::array<sockaddr_in, batch_size> senders_{};
};

// The work is told whose turn it is: the even players' or the odd ones'.
void each_tick(Instant start, Ticks span, const auto& work) {
  for (Ticks tick{}; tick < span; ++tick) {
    std::this_thread::sleep_until(start + tick);
    work(static_cast<std::size_t>(tick.count() % 2));
  }
}

double thread_cpu_microseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

void measure(std::size_t players, std::chrono::seconds span) {
  FloorServer server;
  std::vector<Socket> clients(players);
  const Instant start = std::chrono::steady_clock::now() + std::chrono::milliseconds{50};
  const std::jthread client_side{[&] {
    Datagram input{};
    Datagram sink{};
    const std::size_t size = Cipher{}.seal(input, input_bytes);
    each_tick(start - std::chrono::milliseconds{8}, span, [&](std::size_t first) {
      for (std::size_t index = first; index < players; index += 2) {
        recv(clients[index].number, sink.data(), sink.size(), 0);
        sendto(clients[index].number, input.data(), size, 0, server.socket.name(),
               sizeof(sockaddr_in));
      }
    });
  }};

  const double cpu_before = thread_cpu_microseconds();
  each_tick(start, span, [&](std::size_t first) {
    server.receive_inputs();
    server.send_snapshots(clients, first);
  });
  const double cpu = thread_cpu_microseconds() - cpu_before;
  const double player_seconds = static_cast<double>(players) * static_cast<double>(span.count());
  fmt::print(
      R"({{"cpu_us_per_player_s": {:.1f}, "inputs_per_client_s": {:.1f}, "snapshots_per_client_s": {:.1f}}})"
      "\n",
      cpu / player_seconds, server.opened / player_seconds, server.sent / player_seconds);
}

}  // namespace
}  // namespace fracas

int main(int count, char** words) try {
  const auto number = [&](int index) {
    return fracas::parse_number<std::uint16_t>(words[index]).value_or(0);
  };
  if (count != 3 || number(1) == 0 || number(2) == 0) {
    std::fputs("Usage: fracas-udp-floor PLAYERS SECONDS\n", stderr);
    return 2;
  }
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  fracas::measure(number(1), std::chrono::seconds{number(2)});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "fracas-udp-floor: %s\n", error.what());
  return 1;
}
