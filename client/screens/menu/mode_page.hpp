// Choosing a mode, its map and the bots, to play alone or to host.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/screens/client.hpp"
#include "shared/catalogue/catalogue.hpp"

namespace fracas::screens {

class ModePage {
 public:
  explicit ModePage(Client& client);

  // Returns whether the page stays.
  bool draw(bool hosting);
  // Starts a local match of what was last chosen.
  void play(std::optional<std::uint16_t> public_port = {});
  [[nodiscard]] std::string chosen_title() const { return chosen().title; }
  // Empty unless the settings name a mode or a map that isn't there, so that another stands in.
  [[nodiscard]] std::string complaint() const;

 private:
  const BuiltInPack& chosen() const;
  // 0 plays the maps in turn, and the maps count from 1.
  std::size_t chosen_map() const;
  // Whether it is pointed at.
  bool draw_card(const BuiltInPack& pack, float width);
  void draw_choices();
  void draw_hosting();

  Client& client_;
  std::vector<BuiltInPack> packs_;  // never empty
  std::string port_;
  std::string password_;
};

}  // namespace fracas::screens
