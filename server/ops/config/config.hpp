// A server's settings: flags over FRACAS_* variables over one TOML file over the defaults.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/content/packs.hpp"
#include "server/net/limits.hpp"
#include "server/ops/config/setting.hpp"
#include "server/room/room.hpp"
#include "server/service/diagnostics_output.hpp"
#include "shared/transport/address.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {

inline constexpr std::size_t most_rooms = 1000;
inline constexpr std::size_t longest_playlist = 256;
inline constexpr std::size_t longest_room_name = 64;
inline constexpr std::size_t longest_password = 128;
inline constexpr std::uint64_t bytes_per_megabyte = 1'000'000;
inline constexpr std::string_view own_key_name = "server.key";

// What is played, in a room or in one entry of its playlist.
struct MatchConfig {
  PackChoice content;
  std::optional<std::int32_t> score_limit;
  std::optional<Ticks> time_limit;
  std::optional<bool> monsters;
  Place place;
};

struct RoomConfig {
  // All but the playlist. An empty name stands for the first pack's.
  RoomSettings settings{.max_players = 32, .idle_time = std::chrono::seconds{120}};
  MatchConfig match{.content = {.pack = "arena"}};
  // What an entry leaves out is as in `match`. With none, that is played again and again.
  std::vector<MatchConfig> playlist;
};

// Each is 0 for no limit.
struct Retention {
  std::int64_t days = 0;
  std::int64_t megabytes = 0;

  bool is_limited() const { return days > 0 || megabytes > 0; }
};

struct ReachConfig {
  bool discoverable = true;
  std::string public_address;
  bool port_mapping = false;
  std::optional<ServerAddress> hub;
  bool listed = false;
};

// `config.cpp` explains each field.
struct Config {
  std::string name = "Fracas";
  std::string bind = "::";
  std::uint16_t port = default_port;
  std::filesystem::path data;
  std::filesystem::path key_file;
  std::string metrics_bind = "127.0.0.1";
  std::uint16_t metrics_port = 0;
  DiagnosticsFormat log_format = DiagnosticsFormat::text;
  Severity log_level = Severity::info;
  Retention retention;
  std::uint64_t disk_reserve_megabytes = 64;
  std::int64_t empty_room_seconds = 120;
  ReachConfig reach;
  HostLimits limits;
  std::vector<RoomConfig> rooms;  // never empty once loaded
};

// These are bound to their argument, which must neither move nor go away while they are used.
[[nodiscard]] SettingList server_settings(Config& config);
// Those that a host may switch while the game runs.
[[nodiscard]] SettingList switchable_settings(ReachConfig& reach);
[[nodiscard]] SettingList limit_settings(HostLimits& limits);
[[nodiscard]] SettingList room_settings(RoomConfig& room);
[[nodiscard]] SettingList match_settings(MatchConfig& match);
// Those of a room that `admin set` may change.
[[nodiscard]] SettingList changeable_settings(RoomConfig& room);

// By the setting's key.
using Overrides = std::map<std::string, Words>;

struct ConfigSources {
  std::filesystem::path file;  // empty for none
  std::map<std::string, std::string> variables;
  Overrides flags;
  bool local = false;  // the game's own server, which has other defaults
};

// A room's setting in a flag or a variable applies to every room.
[[nodiscard]] tl::expected<Config, Faults> load_config(const ConfigSources& sources);

// The data folder that the sources name, whatever else is wrong in them. Empty if they name none.
[[nodiscard]] Result<std::filesystem::path> configured_data(const ConfigSources& sources);

// Those that no setting reads, each with a hint.
[[nodiscard]] std::vector<std::string> unknown_variables(const ConfigSources& sources);

[[nodiscard]] Result<> apply_overrides(const SettingList& settings, const Overrides& overrides,
                                       const std::filesystem::path& folder = {});

// Gives `fresh` the values of `running` that only a restart can change, and returns the keys of
// those that differed.
Words keep_until_restart(Config running, Config& fresh);

// Where a dedicated server keeps its files unless told otherwise.
[[nodiscard]] std::filesystem::path default_server_data();

}  // namespace fracas
