// Each reader of a stranger's bytes, with all that is then done to what it accepts. A target throws
// or crashes when it finds a fault.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace fracas::fuzz {

enum class Form { text, protobuf };
enum class Fate { refused, accepted };
using Seeds = std::vector<std::string>;

struct Target {
  std::string_view name;
  Form form;
  Fate (*feed)(std::string_view input);
  Seeds (*seeds)();
};

// framing.cpp
Fate feed_framing(std::string_view input);
Seeds framing_seeds();
Fate feed_admin_replies(std::string_view input);
Seeds admin_reply_seeds();

// to_room.cpp
Fate feed_room(std::string_view input);
Seeds room_seeds();

// to_client.cpp
Fate feed_client(std::string_view input);
Seeds client_seeds();
Fate feed_snapshots(std::string_view input);
Seeds snapshot_seeds();
Fate feed_received_pack(std::string_view input);
Seeds received_pack_seeds();

// reach.cpp
Fate feed_link(std::string_view input);
Seeds link_seeds();
Fate feed_discovery(std::string_view input);
Seeds discovery_seeds();
Fate feed_hub(std::string_view input);
Seeds hub_seeds();
Fate feed_hub_client(std::string_view input);
Seeds hub_client_seeds();

// finale.cpp
Fate feed_finale(std::string_view input);
Seeds finale_seeds();
// manifest.cpp
Fate feed_manifest(std::string_view input);
Seeds manifest_seeds();
// ghost.cpp
Fate feed_ghost(std::string_view input);
Seeds ghost_seeds();

// log.cpp
Fate feed_log(std::string_view input);
Seeds log_seeds();

// rules.cpp
Fate feed_script(std::string_view input);
Seeds script_seeds();

// written_files.cpp
Fate feed_tiled(std::string_view input);
Seeds tiled_seeds();
Fate feed_pack(std::string_view input);
Seeds pack_seeds();
Fate feed_scenario(std::string_view input);
Seeds scenario_seeds();
Fate feed_config(std::string_view input);
Seeds config_seeds();

inline constexpr auto targets = std::to_array<Target>({
    {"framing", Form::protobuf, feed_framing, framing_seeds},
    {"admin_replies", Form::protobuf, feed_admin_replies, admin_reply_seeds},
    {"to_room", Form::protobuf, feed_room, room_seeds},
    {"to_client", Form::protobuf, feed_client, client_seeds},
    {"snapshots", Form::protobuf, feed_snapshots, snapshot_seeds},
    {"received_pack", Form::protobuf, feed_received_pack, received_pack_seeds},
    {"link", Form::protobuf, feed_link, link_seeds},
    {"discovery", Form::protobuf, feed_discovery, discovery_seeds},
    {"to_hub", Form::protobuf, feed_hub, hub_seeds},
    {"from_hub", Form::protobuf, feed_hub_client, hub_client_seeds},
    {"log", Form::protobuf, feed_log, log_seeds},
    {"finale", Form::protobuf, feed_finale, finale_seeds},
    {"manifest", Form::protobuf, feed_manifest, manifest_seeds},
    {"ghost", Form::protobuf, feed_ghost, ghost_seeds},
    {"tiled", Form::text, feed_tiled, tiled_seeds},
    {"pack", Form::text, feed_pack, pack_seeds},
    {"script", Form::text, feed_script, script_seeds},
    {"scenario", Form::text, feed_scenario, scenario_seeds},
    {"config", Form::text, feed_config, config_seeds},
});

// The inputs that once showed a fault, by name: the files of tests/fuzz/findings/TARGET.
[[nodiscard]] std::map<std::string, std::string> findings_of(const Target& target);

}  // namespace fracas::fuzz
