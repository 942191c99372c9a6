// The title, and the pages that lead from it to a match or a replay.
#pragma once

namespace fracas::screens {

struct Client;

enum class MenuPage { title, modes, host, join, replays, settings };

void open_menu(Client& client, MenuPage page = MenuPage::title);
void draw_menu_backdrop(Client& client);

}  // namespace fracas::screens
