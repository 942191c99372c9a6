// Sealed datagrams: a header in the clear, then a message under AES-128-GCM, accepted at most once.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/wire/limits.hpp"

namespace fracas {

// Random, and never `none`. It names the player, whatever their address.
enum class ConnectionId : std::uint64_t { none = 0 };

// Counts a direction's packets from 1, and makes each one's nonce.
using PacketNumber = std::uint64_t;

// What the TLS exporter gives for `secret_label` with no context: the client's key, the server's.
using Secret = std::array<std::uint8_t, 32>;
inline constexpr std::string_view secret_label = "EXPORTER-fracas-datagrams";

inline constexpr std::size_t header_bytes = 14;
inline constexpr std::size_t tag_bytes = 16;
inline constexpr std::size_t max_payload_bytes = max_datagram_bytes - header_bytes - tag_bytes;

// Whom a datagram claims to be from; `none` if no datagram has that size.
[[nodiscard]] ConnectionId connection_of(std::string_view datagram);

// Which of the last 256 packet numbers have been seen.
class ReplayWindow {
 public:
  static constexpr PacketNumber width = 256;

  bool is_fresh(PacketNumber number) const;
  void record(PacketNumber number);
  PacketNumber highest() const { return highest_; }

 private:
  std::bitset<width> seen_;  // by number, modulo the width
  PacketNumber highest_ = 0;
};

enum class Side { client, server };

// One end of a connection's datagrams.
class Seal {
 public:
  Seal(Side side, ConnectionId connection, const Secret& secret, PacketNumber first = 1);
  // A copy would use the same nonces again.
  Seal(Seal&&) = default;
  Seal& operator=(Seal&&) = default;

  // The number that `seal` will use next.
  PacketNumber next_number() const { return next_; }
  const ReplayWindow& window() const { return window_; }

  // Replaces `datagram`. The payload holds at most `max_payload_bytes`.
  void seal(std::string_view payload, std::string& datagram);

  // Replaces `payload` and gives the packet's number; nothing if it is forged, altered or replayed.
  [[nodiscard]] std::optional<PacketNumber> open(std::string_view datagram, std::string& payload);

 private:
  ConnectionId connection_;
  Side side_;
  Secret secret_;
  PacketNumber next_;
  ReplayWindow window_;
};

}  // namespace fracas
