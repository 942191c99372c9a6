// What a player prefers. `docs/playing.md` lists the keys of the file.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "client/screens/input/bindings.hpp"
#include "client/screens/input/devices.hpp"
#include "shared/base/appearance.hpp"
#include "shared/base/result.hpp"
#include "shared/transport/address.hpp"

namespace fracas::screens {

struct Range {
  int least = 0;
  int most = 0;

  constexpr int clamp(int value) const { return std::clamp(value, least, most); }
};

inline constexpr Range volume_range{0, 100};
inline constexpr Range interface_scale_range{70, 150};
inline constexpr Range frame_limit_range{10, 360};
inline constexpr Range window_width_range{480, 16384};
inline constexpr Range window_height_range{270, 16384};
inline constexpr Range bots_range{0, 63};
inline constexpr std::size_t most_hubs = 8;

inline constexpr std::array<std::string_view, 3> bot_levels{"easy", "normal", "hard"};
inline constexpr std::array<std::string_view, 3> aim_stick_names{"u-v", "z-r", "none"};

struct Settings {
  std::string name;  // empty until the first start has asked
  Appearance appearance;
  int volume = 70;            // percent
  int music_volume = 70;      // percent of that
  int interface_scale = 100;  // percent
  int frame_limit = 240;      // a second; the display's own rate limits it too
  int window_width = 1280;
  int window_height = 720;
  bool fullscreen = false;
  bool screen_shake = true;
  bool rumble = true;
  bool up_jumps = true;
  bool net_graph = false;
  AimStick aim_stick = AimStick::u_v;
  Bindings bindings;
  std::vector<ServerAddress> hubs;  // whose lists it shows; it hosts through the first

  // The last choice in the mode picker.
  std::string mode = "arena";
  std::string map;            // empty plays them in turn
  std::size_t bot_level = 0;  // among `bot_levels`; a first match is for learning the keys
  int rivals = 5;             // bots
  int allies = 2;             // bots, in a co-operative mode

  bool operator==(const Settings&) const = default;
};

// What the file doesn't mention has its default. A failure names the line of the first fault, and
// changes nothing.
[[nodiscard]] Result<> read_into(Settings& settings, const std::filesystem::path& file);
// Changes only the values that differ, so comments and layout stay. It refuses a file with a fault.
[[nodiscard]] Result<> save(const Settings& settings, const std::filesystem::path& file);

}  // namespace fracas::screens
