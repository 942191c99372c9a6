#include "server/ops/config/config.hpp"

#include <algorithm>
#include <chrono>

#include "proto/pack.pb.h"
#include "server/content/quantities.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/folders.hpp"
#include "shared/reach/hub_protocol.hpp"
#include "shared/toml/reader.hpp"
#include "shared/transport/address.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

constexpr std::int64_t most_of_anything = 1'000'000;
constexpr auto most_places = static_cast<std::int64_t>(max_players);

Setting exposed(Exposure exposure, Setting setting) {
  setting.exposure = exposure;
  return setting;
}

Setting address_setting(std::string key, std::string& field, std::string help) {
  return text_setting(
      std::move(key), field, "an IP address such as 127.0.0.1 or ::",
      [](const std::string& text) { return parse_ip_address(text).has_value(); }, std::move(help));
}

Setting plain_text_setting(std::string key, std::string& field, std::size_t least, std::size_t most,
                           std::string help) {
  return text_setting(
      std::move(key), field,
      fmt::format("text of {} to {} bytes without control characters", least, most),
      [=](const std::string& text) {
        return text.size() >= least && text.size() <= most && printable(text) == text;
      },
      std::move(help));
}

// It ends an address, and starts the names of log files.
Setting room_name_setting(std::string& field) {
  return text_setting(
      "name", field, fmt::format("text of 1 to {} bytes without a slash", longest_room_name),
      [](const std::string& text) {
        return !text.empty() && text.size() <= longest_room_name && printable(text) == text &&
               text.find('/') == std::string::npos;
      },
      "What players join it by; the pack's name unless given");
}

Setting pack_setting(PackChoice& content) {
  return {"pack", "The mode: a built-in name or a folder", "a pack's name or folder",
          [&content] { return content.pack; },
          [&content](const SettingValue& value, const std::filesystem::path& folder) {
            const auto& pack = std::get<std::string>(value);
            if (pack.empty()) return false;
            if (pack != content.pack) content.maps.clear();  // they were the other pack's
            content.pack = pack;
            content.folder = absolute(folder / ".");
            return true;
          }};
}

Setting map_setting(Words& maps) {
  return {"map", "A map's name or Tiled file; several make a rotation",
          "a map's name or file, or a list of them", [&maps] { return maps; },
          [&maps](const SettingValue& value, const std::filesystem::path& folder) {
            maps = std::get<Words>(value);
            for (std::string& map : maps) {
              if (std::filesystem::path{map}.has_extension()) {
                map = absolute(folder / map).lexically_normal();
              }
            }
            return std::ranges::none_of(maps, &std::string::empty);
          }};
}

Setting time_limit_setting(std::optional<Ticks>& limit) {
  const auto ticks_in = [](const toml::node& node) {
    return read_quantity(node, *proto::Rules::descriptor()->FindFieldByName("time_limit"))
        .map_error([](const Error& error) { return Error{"is no good: " + error.message}; });
  };
  return {.key = "time_limit",
          .help = R"(Such as "90 s" or "5 min", in place of the pack's; 0 is none)",
          .get =
              [&limit] {
                return fmt::format("{:g} s",
                                   std::chrono::duration<double>{limit.value_or(Ticks{})}.count());
              },
          .read =
              [&limit, ticks_in](const TomlReader& table, const std::filesystem::path& /*folder*/) {
                if (const auto ticks = table.read("time_limit", ticks_in)) limit = Ticks{*ticks};
              },
          .is_given = [&limit] { return limit.has_value(); }};
}

void read_playlist(RoomConfig& room, const TomlReader& table, const std::filesystem::path& folder) {
  const auto check_shape = [](const toml::node& node) -> Result<bool> {
    if (node.is_array_of_tables() && node.as_array()->size() <= longest_playlist) return true;
    return fail(R"(must be a list of 1 to {} entries such as {{ pack = "arena", map = "keep" }})",
                longest_playlist);
  };
  if (!table.read("playlist", check_shape)) return;
  if (table.has("map")) table.report("map", "a room with a playlist names its maps there");
  room.match.content.maps.clear();
  room.playlist.clear();
  for (const TomlReader& entry : table.tables("playlist")) {
    MatchConfig& match = room.playlist.emplace_back(MatchConfig{.place = entry.place()});
    const SettingList settings = match_settings(match);
    entry.allow_only(keys_of(settings));
    read_settings(entry, settings, folder);
  }
}

Setting playlist_setting(RoomConfig& room) {
  return {
      .key = "playlist",
      .help =
          R"(Matches to play in turn, such as [{ pack = "arena", score_limit = 30 }, { pack = "witch" }])",
      .get = [] { return std::string{}; },
      .read = [&room](const TomlReader& table,
                      const std::filesystem::path& folder) { read_playlist(room, table, folder); },
      .is_given = [&room] { return !room.playlist.empty(); }};
}

Setting motd_setting(std::string& motd) {
  return text_setting(
      "motd", motd, fmt::format("lines of text, of at most {} bytes in all", max_motd_bytes),
      [](std::string text) {
        const bool fits = text.size() <= max_motd_bytes;
        std::erase(text, '\n');
        return fits && printable(text) == text;
      },
      "What each player reads on joining");
}

template <typename Time>
Setting seconds_setting(std::string key, Time& field, std::int64_t least, std::int64_t most,
                        std::string help) {
  return {std::move(key), std::move(help), fmt::format("a whole number from {} to {}", least, most),
          [&field] { return std::int64_t{std::chrono::ceil<std::chrono::seconds>(field).count()}; },
          [=, &field](const SettingValue& value, const std::filesystem::path& /*folder*/) {
            const auto seconds = std::get<std::int64_t>(value);
            if (seconds < least || seconds > most) return false;
            field = std::chrono::seconds{seconds};
            return true;
          }};
}

Setting hub_setting(std::optional<ServerAddress>& hub) {
  return {"hub", "A hub through which guests reach this server, as HOST[:PORT]",
          "HOST[:PORT], or nothing", [&hub] { return hub ? host_and_port(*hub) : ""; },
          [&hub](const SettingValue& value, const std::filesystem::path& /*folder*/) {
            const auto& text = std::get<std::string>(value);
            const auto address = parse_hub_address(text);
            if (!address && !text.empty()) return false;
            hub = address ? std::optional{*address} : std::nullopt;
            return true;
          }};
}

SettingList reach_settings(ReachConfig& reach) {
  const auto is_address = [](const std::string& text) {
    const auto address = parse_server_address(text);
    return text.empty() || (address && address->room.empty());
  };
  SettingList settings{
      switch_setting("discoverable", reach.discoverable,
                     "Games on the local network find this server"),
      text_setting("public_address", reach.public_address, "HOST[:PORT], or nothing", is_address,
                   "What links name besides the machine's own addresses"),
      hub_setting(reach.hub)};
  std::ranges::move(switchable_settings(reach), std::back_inserter(settings));
  return settings;
}

}  // namespace

SettingList switchable_settings(ReachConfig& reach) {
  return {
      switch_setting("listed", reach.listed,
                     "Be in the hub's public list, so that anybody can join"),
      switch_setting("port_mapping", reach.port_mapping, "Ask the router to open a port, by UPnP")};
}

SettingList server_settings(Config& config) {
  SettingList settings{
      plain_text_setting("name", config.name, 1, longest_server_name, "The name that players see"),
      address_setting("bind", config.bind, "The address to listen on; :: is all, IPv4 too"),
      number_setting("port", config.port, 0, 65535, "The TCP and UDP port; 0 takes a free one"),
      path_setting("data", config.data, "The folder for the key, the store and the event logs"),
      path_setting("key_file", config.key_file, "The key that clients pin; DATA/server.key"),
      address_setting("metrics_bind", config.metrics_bind, "The address of /metrics and /healthz"),
      number_setting("metrics_port", config.metrics_port, 0, 65535, "Their port; 0 is off"),
      choice_setting("log_format", config.log_format, {"text", "json"}, "Standard error's form"),
      choice_setting("log_level", config.log_level, {"debug", "info", "warning", "error"},
                     "The least that is said there"),
      number_setting("keep_logs_days", config.retention.days, 0, 36'500,
                     "Delete event logs older than this; 0 keeps all"),
      number_setting("keep_logs_megabytes", config.retention.megabytes, 0, 1'000'000'000,
                     "Delete the oldest event logs past this total; 0 keeps all"),
      number_setting("disk_reserve_megabytes", config.disk_reserve_megabytes, 1, 1'000'000'000,
                     "Pause recording while the disk has less free"),
      number_setting("empty_room_seconds", config.empty_room_seconds, 1, most_of_anything,
                     "With --agones, close a room that was empty for this long"),
  };
  std::ranges::move(reach_settings(config.reach), std::back_inserter(settings));
  return settings;
}

SettingList limit_settings(HostLimits& limits) {
  const auto limit = [](std::string key, std::size_t& field, std::string help) {
    return number_setting(std::move(key), field, 1, most_of_anything, std::move(help));
  };
  return {
      limit("connections", limits.connections, "Clients in rooms"),
      limit("connections_per_address", limits.connections_per_address, "Those from one address"),
      limit("handshakes", limits.handshakes, "Connections that are in no room yet"),
      limit("handshakes_per_address", limits.handshakes_per_address, "Those from one address"),
      limit("handshakes_per_address_per_minute", limits.handshakes_per_address_per_minute,
            "New connections from one address"),
      seconds_setting("handshake_seconds", limits.handshake_time, 1, 600,
                      "Time to finish TLS and ask to join"),
      limit("wrong_passwords_per_minute", limits.wrong_passwords_per_minute, "From everybody"),
      limit("wrong_passwords_per_address_per_minute", limits.wrong_passwords_per_address_per_minute,
            "From one address"),
      switch_setting("spare_loopback", limits.spare_loopback,
                     "Loopback has no limits per address, but on passwords"),
  };
}

SettingList match_settings(MatchConfig& match) {
  return {
      pack_setting(match.content),
      map_setting(match.content.maps),
      optional_setting(match.score_limit,
                       [](std::int32_t& limit) {
                         return number_setting(
                             "score_limit", limit, 0, most_of_anything,
                             "The score that ends a match, in place of the pack's; 0 is none");
                       }),
      time_limit_setting(match.time_limit),
      optional_setting(match.monsters,
                       [](bool& monsters) {
                         return switch_setting(
                             "monsters", monsters,
                             "False leaves them out of modes in which players fight each other");
                       }),
  };
}

SettingList changeable_settings(RoomConfig& room) {
  RoomSettings& settings = room.settings;
  SettingList list = match_settings(room.match);
  // A pack that is named in a flag beats the file's playlist.
  list.front().set = [&room, set = list.front().set](const SettingValue& value,
                                                     const std::filesystem::path& folder) {
    room.playlist.clear();
    return set(value, folder);
  };
  list.insert(
      list.end(),
      {
          playlist_setting(room),
          number_setting("bots", settings.bots, 0, most_places,
                         "Bots fill the room up to this many players"),
          choice_setting("bot_level", settings.bot_level, {"easy", "normal", "hard"},
                         "How well they play"),
          choice_setting("start", settings.start, {"auto", "ready"},
                         "Whether a match starts by itself, or when all are ready"),
          number_setting("min_players", settings.min_players, 0, most_places,
                         "How many people a match waits for; with 0, bots play for a spectator"),
          motd_setting(settings.motd),
      });
  return list;
}

SettingList room_settings(RoomConfig& room) {
  RoomSettings& settings = room.settings;
  SettingList list = changeable_settings(room);
  list.insert(list.begin(), exposed(Exposure::file_only, room_name_setting(settings.name)));
  list.insert(
      list.end(),
      {
          number_setting("max_players", settings.max_players, 1, most_places, "How many may play"),
          number_setting("max_spectators", settings.max_spectators, 0, most_places,
                         "How many may watch"),
          number_setting("reserved_slots", settings.reserved_slots, 0, most_places,
                         "How many of the players' places are kept for members"),
          switch_setting("members_only", settings.members_only,
                         "Only those with a role may come in"),
          exposed(Exposure::secret, plain_text_setting("password", settings.password, 0,
                                                       longest_password, "What joining takes")),
          seconds_setting("idle_seconds", settings.idle_time, 0, 86'400,
                          "Who touches nothing for this long becomes a spectator; 0 is off"),
          switch_setting("log_download", settings.log_download, "Players may save a match's log"),
      });
  return list;
}

Words keep_until_restart(Config running, Config& fresh) {
  static const Words fixed{
      "bind", "port", "data", "key_file", "metrics_bind", "metrics_port", "disk_reserve_megabytes"};
  const SettingList before = server_settings(running);
  const SettingList after = server_settings(fresh);
  Words changed;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (std::ranges::count(fixed, before[i].key) == 0 || before[i].get() == after[i].get())
      continue;
    after[i].set(before[i].get(), {});
    changed.push_back(before[i].key);
  }
  return changed;
}

std::filesystem::path default_server_data() { return data_folder() / "server"; }

}  // namespace fracas
