// The version of the protocol, and the sizes, rates and times that both ends hold each other to.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "shared/base/time.hpp"
#include "shared/state/entity_state.hpp"
#include "shared/state/outcome.hpp"

namespace fracas {

// Raise the first number with any change that an older peer would misread. A new field of an entity
// or a new type of outcome raises the version by itself.
inline constexpr std::uint32_t protocol_version =
    3 + (entity_field_count - 16) + (outcome_type_count - 11);

inline constexpr std::size_t max_datagram_bytes = 1200;
// Of one message on the stream.
inline constexpr std::size_t max_client_message_bytes = 4096;
inline constexpr std::size_t max_server_message_bytes = 1 << 20;

inline constexpr std::size_t max_name_characters = 20;
inline constexpr std::size_t max_name_bytes = 64;
inline constexpr std::size_t max_chat_characters = 200;
inline constexpr std::size_t max_chat_bytes = 800;
inline constexpr std::size_t max_log_download_bytes = 256 << 20;

inline constexpr std::size_t max_emotes_sent = 64;  // in one message
inline constexpr std::size_t max_ballot_choices = 6;
inline constexpr std::size_t max_tally_lines_sent = 64;
inline constexpr std::size_t max_motd_bytes = 1000;
inline constexpr std::size_t longest_server_name = 64;

// Between two packets, in each direction.
inline constexpr Ticks packet_interval{2};
// What UDP, IPv4 and Ethernet add to a datagram. A budget counts it.
inline constexpr std::size_t datagram_overhead_bytes = 42;
// In bytes a second. Below the least nobody could play, and no room would send more than the most.
inline constexpr std::uint32_t least_budget = 2500;
inline constexpr std::uint32_t most_budget =
    (max_datagram_bytes + datagram_overhead_bytes) * ticks_per_second / packet_interval.count();
// The most that a client draws others behind the newest snapshot that it could have.
inline constexpr Ticks longest_interpolation{9};
// Commands that wait for an acknowledgement, or in the room for their tick.
inline constexpr std::size_t max_pending_commands = 48;
// How long a room keeps the place of a player from whom it hears nothing.
inline constexpr std::chrono::seconds grace_period{60};

}  // namespace fracas
