#include "tests/suites/e2e/window/screen_saver.hpp"

#include <memory>
#include <stdexcept>

#include <X11/extensions/scrnsaver.h>

namespace fracas {
namespace {

auto connect_to(const std::string& name) {
  std::unique_ptr<Display, int (*)(Display*)> display{XOpenDisplay(name.c_str()), XCloseDisplay};
  if (!display) throw std::runtime_error("can't open " + name);
  return display;
}

}  // namespace

void set_screen_saver(const std::string& display, std::chrono::seconds time_out) {
  XSetScreenSaver(connect_to(display).get(), static_cast<int>(time_out.count()), 0, PreferBlanking,
                  AllowExposures);
}

bool is_blanked(const std::string& display) {
  const auto connection = connect_to(display);
  XScreenSaverInfo info{};
  if (XScreenSaverQueryInfo(connection.get(), XDefaultRootWindow(connection.get()), &info) == 0) {
    throw std::runtime_error(display + " has no screen saver");
  }
  return info.state == ScreenSaverOn;
}

}  // namespace fracas
