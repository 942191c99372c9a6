// Datagrams, many to a system call, on a socket that never blocks. Asio has no batches, and would
// wake a thread for each datagram, where a room reads them all once a tick.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <system_error>
#include <utility>

#include "shared/base/address.hpp"
#include "shared/base/time.hpp"
#include "shared/platform/descriptor.hpp"

namespace fracas {

// Longer datagrams than this are dropped unread.
inline constexpr std::size_t datagram_capacity = 1280;

// Both ends of a datagram's way. A machine with several addresses must answer from the one that was
// asked, or the asker's router drops the answer.
struct AddressPair {
  Address remote;
  IpAddress local;  // the default lets the kernel choose

  bool operator==(const AddressPair&) const = default;
};

class UdpSocket {
 public:
  // Sockets for broadcasts may send them, and share their port so that each hears all.
  enum class Use { unicast, broadcast };

  // On :: it hears IPv4 too.
  [[nodiscard]] static tl::expected<UdpSocket, std::error_code> bind(const Address& local,
                                                                     Use use = Use::unicast);

  // Has the system note when each datagram arrives, for `UdpReader` to tell.
  void note_arrivals() const;

  // Blocks until a datagram has come, or for that long.
  void await_datagram(std::chrono::milliseconds limit) const;
  // Ends that wait, from another thread and for good.
  void stop_receiving() const;

  // Asks for kernel buffers of this size, and returns the size of the receive buffer it was given.
  std::size_t enlarge_buffers(int bytes) const;
  // How many datagrams the kernel dropped because the receive buffer was full.
  std::uint64_t kernel_drops() const;
  Address local() const;
  int native() const { return socket_.number(); }

 private:
  friend class UdpReader;
  friend class UdpWriter;

  Descriptor socket_;
  int family_ = 0;
};

struct UdpBatch;

// Room to read into. One serves any number of sockets on one thread.
class UdpReader {
 public:
  using Handler = std::function<void(const AddressPair& addresses, std::string_view bytes)>;
  // `arrived` is when it was read, unless the socket notes arrivals.
  using TimedHandler =
      std::function<void(const AddressPair& addresses, std::string_view bytes, Instant arrived)>;

  UdpReader();
  ~UdpReader();

  // Hands over what has arrived, and stops after about `limit`. Returns how many there were.
  std::size_t drain(const UdpSocket& socket, std::size_t limit, const Handler& handle);
  std::size_t drain(const UdpSocket& socket, std::size_t limit, const TimedHandler& handle);

 private:
  std::unique_ptr<UdpBatch> batch_;
};

// Datagrams that the system refused to send, as it does for a firewall's rule or a full buffer.
struct SendFailures {
  std::uint64_t count = 0;
  std::uint64_t bytes = 0;
  std::error_code cause;  // of the last
};

// Gathers datagrams until it is full, flushed, or given another socket.
class UdpWriter {
 public:
  UdpWriter();
  ~UdpWriter();

  // The socket must last until the next flush.
  void send(const UdpSocket& socket, const AddressPair& addresses, std::string_view bytes);
  void flush();
  // Since the last call.
  SendFailures take_failures() { return std::exchange(failures_, {}); }

 private:
  std::unique_ptr<UdpBatch> batch_;
  int socket_ = -1;
  unsigned count_ = 0;
  SendFailures failures_;
};

}  // namespace fracas
