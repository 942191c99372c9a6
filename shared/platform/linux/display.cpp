#include "shared/platform/display.hpp"

#include <string>

#include <X11/Xlib.h>

namespace fracas::screens {
namespace {

// Left open: an X server that loses its last client resets, and would refuse the window.
Display* connection() {
  static Display* const display = XOpenDisplay(nullptr);
  return display;
}

}  // namespace

Result<> check_display() {
  const std::string name = XDisplayName(nullptr);
  if (name.empty()) return fail("there is no display (DISPLAY is not set)");
  Display* const display = connection();
  if (!display) return fail("can't open the display {}", name);
  int unused = 0;
  if (XQueryExtension(display, "GLX", &unused, &unused, &unused) == False) {
    return fail("the display {} has no OpenGL", name);
  }
  return {};
}

void postpone_screen_saver() {
  if (Display* const display = connection()) {
    XResetScreenSaver(display);
    XFlush(display);
  }
}

}  // namespace fracas::screens
