// A screen of its own for a test that draws.
#pragma once

#include <string>

#include "tests/support/process.hpp"

namespace fracas {

// An Xvfb on a free display number, ready when the constructor returns.
class VirtualDisplay {
 public:
  explicit VirtualDisplay(int width = 1280, int height = 720);
  VirtualDisplay(const VirtualDisplay&) = delete;
  VirtualDisplay& operator=(const VirtualDisplay&) = delete;
  ~VirtualDisplay();

  // The value for DISPLAY, such as ":3".
  const std::string& name() const { return name_; }

 private:
  Process server_;
  std::string name_;
};

}  // namespace fracas
