// The title, and the pages that lead from it to a match or a replay.
#pragma once

#include <string>

namespace fracas::screens {

struct Client;

enum class MenuPage { title, modes, host, join, replays, settings, character, statistics };

// The Join page starts with `address` in its field.
void open_menu(Client& client, MenuPage page = MenuPage::title, const std::string& address = {});
void draw_menu_backdrop(Client& client);

}  // namespace fracas::screens
