#include "shared/platform/display.hpp"

#include <string>

#include <X11/Xlib.h>

namespace fracas::screens {

Result<> check_display() {
  const std::string name = XDisplayName(nullptr);
  if (name.empty()) return fail("there is no display (DISPLAY is not set)");
  // Left open: an X server that loses its last client resets, and would refuse the window.
  static Display* const display = XOpenDisplay(nullptr);
  if (!display) return fail("can't open the display {}", name);
  int unused = 0;
  if (XQueryExtension(display, "GLX", &unused, &unused, &unused) == False) {
    return fail("the display {} has no OpenGL", name);
  }
  return {};
}

}  // namespace fracas::screens
