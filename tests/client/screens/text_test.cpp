#include <gtest/gtest.h>

#include "client/screens/gui/gui.hpp"
#include "client/screens/gui/panels.hpp"

namespace fracas::screens {
namespace {

// With no window, the calls to OpenGL do nothing.
TEST(MenuText, OfEndlessMarksThatTakeNoRoomStaysWithinWhatImGuiCanDraw) {
  std::string marks = "a";
  for (int count = 0; count < 100'000; ++count) marks += "\u0336";
  Gui gui;
  int vertices = 0;
  for (int frame = 0; frame < 3; ++frame) {
    gui.begin_frame({1280, 720}, 1, std::chrono::seconds{1});
    {
      const Dialog dialog{"Marks", 900, 700};
      for (int row = 0; row < 20; ++row) write_in(blank(0, 20), marks, {.shadow = true});
      vertices = ImGui::GetWindowDrawList()->VtxBuffer.Size;
    }
    ImGui::Render();
  }
  EXPECT_GT(vertices, 10'000);
  EXPECT_LT(vertices, 1 << 16);
}

}  // namespace
}  // namespace fracas::screens
