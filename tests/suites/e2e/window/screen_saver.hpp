// The screen saver of a virtual display.
#pragma once

#include <chrono>
#include <string>

namespace fracas {

void set_screen_saver(const std::string& display, std::chrono::seconds time_out);
[[nodiscard]] bool is_blanked(const std::string& display);

}  // namespace fracas
