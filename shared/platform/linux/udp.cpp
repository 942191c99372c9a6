#include "shared/platform/udp.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cerrno>
#include <cstring>
#include <optional>

#include <linux/sock_diag.h>
#include <poll.h>
#include <sys/socket.h>

#include "shared/platform/linux/socket_address.hpp"

namespace fracas {

struct UdpBatch {
  static constexpr unsigned size = 64;

  struct Slot {
    SocketAddress remote;
    iovec part{};
    alignas(cmsghdr)
        std::array<char, CMSG_SPACE(sizeof(timeval)) + CMSG_SPACE(sizeof(in6_pktinfo))> control{};
    std::array<char, datagram_capacity> bytes{};
  };

  // Lays a slot open at its full size.
  msghdr& reset(unsigned index) {
    Slot& slot = slots[index];
    slot.part = {slot.bytes.data(), slot.bytes.size()};
    return headers[index].msg_hdr = {.msg_name = &slot.remote,
                                     .msg_namelen = sizeof slot.remote,
                                     .msg_iov = &slot.part,
                                     .msg_iovlen = 1,
                                     .msg_control = slot.control.data(),
                                     .msg_controllen = slot.control.size()};
  }

  std::array<mmsghdr, size> headers{};
  std::array<Slot, size> slots;
};

namespace {

// Stamps go by the wall clock, which somebody may set while a datagram waits.
constexpr Duration longest_credible_wait = std::chrono::seconds{1};

template <typename Value>
Value read_control(const cmsghdr* control) {
  Value value{};
  std::memcpy(&value, CMSG_DATA(control), sizeof value);
  return value;
}

template <typename Value>
void write_control(msghdr& header, int level, int type, const Value& value) {
  auto* control = static_cast<cmsghdr*>(header.msg_control);
  *control = {.cmsg_len = CMSG_LEN(sizeof value), .cmsg_level = level, .cmsg_type = type};
  std::memcpy(CMSG_DATA(control), &value, sizeof value);
  header.msg_controllen = CMSG_SPACE(sizeof value);
}

// What the kernel has said of a datagram that came.
struct Envelope {
  IpAddress destination;
  std::optional<std::chrono::system_clock::time_point> stamp;
};

Envelope envelope_of(msghdr& header) {
  Envelope envelope;
  for (cmsghdr* control = CMSG_FIRSTHDR(&header); control;
       control = CMSG_NXTHDR(&header, control)) {
    if (control->cmsg_level == SOL_SOCKET) {
      const auto [seconds, microseconds] = read_control<timeval>(control);
      envelope.stamp.emplace(std::chrono::seconds{seconds} +
                             std::chrono::microseconds{microseconds});
    } else if (control->cmsg_level == IPPROTO_IP) {
      envelope.destination = from_native(read_control<in_pktinfo>(control).ipi_spec_dst);
    } else {
      envelope.destination = from_native(read_control<in6_pktinfo>(control).ipi6_addr);
    }
  }
  return envelope;
}

void set_source(msghdr& header, const IpAddress& source, int family) {
  const SocketAddress native = to_native(Address{source, 0}, family);
  if (source == IpAddress{}) {
    header.msg_controllen = 0;
  } else if (family == AF_INET) {
    write_control(header, IPPROTO_IP, IP_PKTINFO, in_pktinfo{.ipi_spec_dst = native.v4.sin_addr});
  } else {
    write_control(header, IPPROTO_IPV6, IPV6_PKTINFO, in6_pktinfo{native.v6.sin6_addr, 0});
  }
}

}  // namespace

tl::expected<UdpSocket, std::error_code> UdpSocket::bind(const Address& local, Use use) {
  const auto failure = [] {
    return tl::unexpected(std::error_code{errno, std::generic_category()});
  };
  const int family = family_of(local.ip);
  const int number = socket(family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (number < 0) return failure();
  UdpSocket opened;
  opened.socket_ = Descriptor{number};
  opened.family_ = family;
  const int wants_destinations = local.ip.is_wildcard() ? 1 : 0;
  if (family == AF_INET) {
    set_socket_option(number, IPPROTO_IP, IP_PKTINFO, wants_destinations);
  } else {
    set_socket_option(number, IPPROTO_IPV6, IPV6_RECVPKTINFO, wants_destinations);
    set_socket_option(number, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  }
  if (use == Use::broadcast) {
    set_socket_option(number, SOL_SOCKET, SO_BROADCAST, 1);
    set_socket_option(number, SOL_SOCKET, SO_REUSEADDR, local.port == 0 ? 0 : 1);
  }
  const SocketAddress native = to_native(local, family);
  if (::bind(number, &native.any, native.size()) != 0) return failure();
  return opened;
}

void UdpSocket::note_arrivals() const {
  set_socket_option(socket_.number(), SOL_SOCKET, SO_TIMESTAMP, 1);
}

void UdpSocket::await_datagram(std::chrono::milliseconds limit) const {
  pollfd wanted{.fd = socket_.number(), .events = POLLIN};
  poll(&wanted, 1, static_cast<int>(limit.count()));
}

// It reports that the socket is not connected, and wakes its readers all the same.
void UdpSocket::stop_receiving() const { shutdown(socket_.number(), SHUT_RD); }

Address UdpSocket::local() const { return local_address(socket_.number()); }

std::size_t UdpSocket::enlarge_buffers(int bytes) const {
  const int number = socket_.number();
  // Only a privileged process may pass the system's cap.
  for (const auto& [forced, capped] :
       {std::pair{SO_RCVBUFFORCE, SO_RCVBUF}, std::pair{SO_SNDBUFFORCE, SO_SNDBUF}}) {
    if (!set_socket_option(number, SOL_SOCKET, forced, bytes)) {
      set_socket_option(number, SOL_SOCKET, capped, bytes);
    }
  }
  int granted = 0;
  socklen_t size = sizeof granted;
  getsockopt(number, SOL_SOCKET, SO_RCVBUF, &granted, &size);
  return static_cast<std::size_t>(granted);
}

std::uint64_t UdpSocket::kernel_drops() const {
  std::array<std::uint32_t, SK_MEMINFO_VARS> stats{};
  socklen_t size = sizeof stats;
  getsockopt(socket_.number(), SOL_SOCKET, SO_MEMINFO, stats.data(), &size);
  return stats[SK_MEMINFO_DROPS];
}

UdpReader::UdpReader() : batch_(std::make_unique<UdpBatch>()) {
  for (unsigned index = 0; index < UdpBatch::size; ++index) batch_->reset(index);
}

UdpReader::~UdpReader() = default;

std::size_t UdpReader::drain(const UdpSocket& socket, std::size_t limit, const Handler& handle) {
  return drain(socket, limit, [&](const AddressPair& addresses, std::string_view bytes, Instant) {
    handle(addresses, bytes);
  });
}

std::size_t UdpReader::drain(const UdpSocket& socket, std::size_t limit,
                             const TimedHandler& handle) {
  std::size_t total = 0;
  for (unsigned count = UdpBatch::size; count == UdpBatch::size && total < limit; total += count) {
    const int received =
        recvmmsg(socket.socket_.number(), batch_->headers.data(), UdpBatch::size, 0, nullptr);
    count = static_cast<unsigned>(std::max(received, 0));
    if (count == 0) break;
    const Instant now = std::chrono::steady_clock::now();
    const auto wall_time = std::chrono::system_clock::now();
    for (unsigned index = 0; index < count; ++index) {
      auto& [header, size] = batch_->headers[index];
      const UdpBatch::Slot& slot = batch_->slots[index];
      if ((header.msg_flags & MSG_TRUNC) == 0) {
        const auto [destination, stamp] = envelope_of(header);
        const Duration waited =
            std::clamp<Duration>(wall_time - stamp.value_or(wall_time), {}, longest_credible_wait);
        handle({from_native(slot.remote.any), destination}, {slot.bytes.data(), size},
               now - waited);
      }
      batch_->reset(index);
    }
  }
  return total;
}

UdpWriter::UdpWriter() : batch_(std::make_unique<UdpBatch>()) {}
UdpWriter::~UdpWriter() = default;

void UdpWriter::send(const UdpSocket& socket, const AddressPair& addresses,
                     std::string_view bytes) {
  assert(bytes.size() <= datagram_capacity);
  if (count_ == UdpBatch::size || socket_ != socket.socket_.number()) flush();
  socket_ = socket.socket_.number();
  UdpBatch::Slot& slot = batch_->slots[count_];
  msghdr& header = batch_->reset(count_++);
  slot.remote = to_native(addresses.remote, socket.family_);
  slot.part.iov_len = bytes.copy(slot.bytes.data(), slot.bytes.size());
  header.msg_namelen = slot.remote.size();
  set_source(header, addresses.local, socket.family_);
}

void UdpWriter::flush() {
  for (unsigned next = 0; next < count_;) {
    // An error is that of the first datagram, which is skipped so that it costs nobody else theirs.
    const int sent = sendmmsg(socket_, &batch_->headers[next], count_ - next, 0);
    if (sent < 0) {
      ++failures_.count;
      failures_.bytes += batch_->slots[next].part.iov_len;
      failures_.cause = {errno, std::generic_category()};
    }
    next += static_cast<unsigned>(std::max(sent, 1));
  }
  count_ = 0;
}

}  // namespace fracas
