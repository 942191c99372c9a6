#include "client/screens/client.hpp"

namespace fracas::screens {

std::filesystem::path saved_logs_folder() { return data_folder() / "replays"; }

const sf::Texture& Client::picture(const std::filesystem::path& file) {
  const auto [place, is_new] = pictures.try_emplace(file);
  sf::Texture& texture = place->second;
  if (is_new && texture.loadFromFile(file.string())) {
    texture.setSmooth(true);
    texture.generateMipmap();
  }
  return texture;
}

std::string Client::player_name() const {
  if (!given_name.empty()) return given_name;
  return settings->name.empty() ? "Player" : settings->name;
}

ViewOptions Client::view_options() const {
  return {.hitboxes = hitboxes,
          .shake = settings->screen_shake,
          .interface_scale = static_cast<float>(settings->interface_scale) / 100};
}

Layout Client::layout_in_use() const {
  const Bindings& bindings = settings->bindings;
  return devices.pad_was_last() ? bindings.pad.labelled_for(devices.pad_family()) : bindings.keys;
}

bool Client::take_anywhere(Control control) {
  const auto action = settings->bindings.action_of(control);
  if (action == Action::hitboxes) {
    hitboxes = !hitboxes;
  } else if (action == Action::net_graph) {
    settings.change([on = !settings->net_graph](Settings& all) { all.net_graph = on; });
  } else if (action == Action::fullscreen) {
    settings.change([on = !settings->fullscreen](Settings& all) { all.fullscreen = on; });
  } else {
    return false;
  }
  return true;
}

}  // namespace fracas::screens
