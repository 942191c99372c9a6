// What all screens share, for as long as the window is open.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Texture.hpp>

#include "client/connection/identity.hpp"
#include "client/connection/network.hpp"
#include "client/screens/replay/exports.hpp"
#include "client/screens/screen.hpp"
#include "client/screens/store/profile.hpp"
#include "client/screens/store/settings.hpp"
#include "client/screens/store/stored.hpp"
#include "client/sound/speaker.hpp"
#include "client/view/viewer.hpp"
#include "shared/platform/art_file.hpp"
#include "shared/platform/folders.hpp"

namespace fracas::screens {

// Where the logs that were saved from servers go.
[[nodiscard]] std::filesystem::path saved_logs_folder();

struct Client {
  // Loaded once. Of no size if the file is missing.
  const sf::Texture& picture(const std::filesystem::path& file);
  // The command line's, else the settings'.
  [[nodiscard]] std::string player_name() const;
  [[nodiscard]] const std::vector<ServerAddress>& hubs() const {
    return given_hubs.empty() ? settings->hubs : given_hubs;
  }
  [[nodiscard]] ViewOptions view_options() const;
  // For hints: that of the device which was last used, with the names that are printed on it.
  [[nodiscard]] Layout layout_in_use() const;
  // Does what is the same on every screen. Whether the control was for that.
  bool take_anywhere(Control control);

  Speaker speaker;  // first, as it must come before any other use of SDL
  Stored<Settings> settings{config_folder() / "settings.toml"};
  Stored<Profile> profile{data_folder() / "memory.toml"};
  Devices devices;
  Network network{user_network_folders()};
  std::optional<Identity> identity;  // claimed for the first match
  sf::RenderWindow window;
  std::map<std::filesystem::path, sf::Texture> pictures;
  Exports exports;
  std::string given_name;
  std::vector<ServerAddress> given_hubs;
  bool hitboxes = false;

  // A screen sets one of these to end itself, which happens after the frame.
  std::unique_ptr<Screen> next_screen;
  std::optional<Result<>> exit;
};

}  // namespace fracas::screens
