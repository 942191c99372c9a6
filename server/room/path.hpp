// Where a client's datagrams may be sent. An address gets snapshots only after it has answered a
// challenge, and until then never more bytes than it sent, so the server can't be aimed at anyone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "shared/base/address.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

// A sealed `proto::ServerPacket` with nothing but its challenge.
inline constexpr std::size_t challenge_bytes = header_bytes + 9 + tag_bytes;

class Path {
 public:
  struct Arrival {
    Address from;
    std::size_t bytes = 0;
    PacketNumber number = 0;
    std::uint64_t answer = 0;
  };

  const std::optional<Address>& verified() const { return verified_; }

  // Takes a datagram that opened. Gives the challenge to send back, if one is due and paid for;
  // `draw` makes one that nobody can guess.
  template <typename Draw>
  std::optional<std::uint64_t> hear(const Arrival& arrival, Draw draw) {
    // A packet that was overtaken says nothing about where the client is now.
    const bool is_newest = arrival.number > newest_;
    if (is_newest) newest_ = arrival.number;
    if (arrival.from == verified_) return std::nullopt;
    if (!candidate_ || candidate_->address != arrival.from) {
      if (!is_newest) return std::nullopt;
      candidate_ = {arrival.from, draw() | 1U};
    }
    if (arrival.answer == candidate_->challenge) {
      verified_ = arrival.from;
      candidate_.reset();
      return std::nullopt;
    }
    candidate_->credit += arrival.bytes;
    if (candidate_->credit < challenge_bytes) return std::nullopt;
    candidate_->credit -= challenge_bytes;
    return candidate_->challenge;
  }

 private:
  struct Candidate {
    Address address;
    std::uint64_t challenge = 0;
    std::size_t credit = 0;  // in bytes
  };

  std::optional<Address> verified_;
  std::optional<Candidate> candidate_;
  PacketNumber newest_ = 0;
};

}  // namespace fracas
