#include "shared/base/text.hpp"

#include <functional>
#include <numeric>

#include <gtest/gtest.h>

#include "client/connection/adverts.hpp"
#include "client/screens/gui/gui.hpp"
#include "client/screens/gui/panels.hpp"
#include "client/screens/menu/room_words.hpp"
#include "shared/base/plural.hpp"
#include "tests/support/display.hpp"

namespace fracas::screens {
namespace {

class MenuText : public testing::Test {
 protected:
  MenuText() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread reads the environment.
    setenv("DISPLAY", display.name().c_str(), 1);
    gui.emplace();
  }

  // Returns the vertices that `widgets` adds to a dialog, once that has settled.
  int show(const std::function<void()>& widgets) {
    int vertices = 0;
    for (int frame = 0; frame < 3; ++frame) {
      gui->begin_frame({1280, 720}, 1, std::chrono::seconds{1});
      {
        const Dialog dialog{"Text", 900, 700};
        const int before = ImGui::GetWindowDrawList()->VtxBuffer.Size;
        widgets();
        vertices = ImGui::GetWindowDrawList()->VtxBuffer.Size - before;
      }
      ImGui::Render();
    }
    return vertices;
  }

  int glyphs_drawn_of(std::string_view words) {
    return show([&] { paragraph(words); }) / 4;
  }

  void show_field() {
    show([&] {
      text_field("Field", typed, {.max_bytes = 24, .takes_focus = ImGui::IsWindowAppearing()});
      field = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    });
  }

  void tap(Control control) {
    for (const bool down : {true, false}) {
      gui->take(Press{control, down});
      show_field();
    }
  }

  void type(std::u32string_view text) {
    for (const char32_t character : text) {
      sf::Event event{};
      event.type = sf::Event::TextEntered;
      event.text.unicode = character;
      gui->take(event);
    }
    show_field();
  }

  VirtualDisplay display;
  std::optional<Gui> gui;
  std::string typed;
  Rect field;
};

TEST_F(MenuText, HasTheGlyphsOfAnyScriptAtOnceAndAgainAfterAFloodOfOthers) {
  EXPECT_EQ(glyphs_drawn_of("你ひ한Жé"), 5);
  EXPECT_EQ(glyphs_drawn_of("لا 👩🏽\u200d🚀"), 2);
  std::u32string flood(600, U'\0');
  int fewest = 600;
  gui->begin_frame({1280, 720}, 1, std::chrono::seconds{1});
  for (char32_t first = U'\u5000'; first < U'\u6000'; first += 600) {
    std::iota(flood.begin(), flood.end(), first);
    const auto stamps = gui->fonts().lettering().set(to_utf8(flood), {}, {48, {}}).stamps;
    fewest = std::min(fewest, static_cast<int>(stamps.size()));
  }
  ImGui::Render();
  EXPECT_EQ(fewest, 0);
  EXPECT_EQ(glyphs_drawn_of("好"), 1);
}

TEST_F(MenuText, InAFieldLosesAJoinedEmojiWholeAndKeepsToItsBytes) {
  typed = "a👩🏽\u200d🚀";
  show_field();
  tap(key(sf::Keyboard::End));
  tap(key(sf::Keyboard::Backspace));
  EXPECT_EQ(typed, "a");
  type(U"😀😀😀😀😀😀😀");
  EXPECT_EQ(typed, "a😀😀😀😀😀");
}

TEST_F(MenuText, InAFieldTakesAClickWhereItsLettersAreSeen) {
  typed = "אבג";
  show_field();
  const float left = field.min.x + ImGui::GetStyle().FramePadding.x;
  const float between = left + measure("בג", TextSize::body).x;
  gui->point_at(sf::Vector2i{sf::Vector2f{between, field.centre().y}});
  tap(mouse(sf::Mouse::Left));
  type(U"ש");
  EXPECT_EQ(typed, "אשבג");
}

TEST_F(MenuText, OfEndlessMarksThatTakeNoRoomStaysWithinWhatImGuiCanDraw) {
  std::string marks = "a";
  for (int count = 0; count < 100'000; ++count) marks += "\u0336";
  const int vertices = show([&] {
    for (int row = 0; row < 20; ++row) write_in(blank(0, 20), marks, {.shadow = true});
  });
  EXPECT_GT(vertices, 10'000);
  EXPECT_LT(vertices, 1 << 16);
}

TEST(RoomWords, AreTitlesAndCountsThatAgree) {
  EXPECT_EQ(course_of({.pack = "trail", .map = "forest-path"}), "Trail · Forest Path");
  EXPECT_EQ(course_of({.pack = "hill", .map = "my_peak"}), "King of the Hill · My Peak");
  EXPECT_EQ(course_of({.pack = "tag-team", .map = "pit"}), "Tag Team · Pit");
  EXPECT_EQ(attendance_of({.people = 1, .bots = 1, .max_players = 8}), "1 of 8 players, 1 bot");
  EXPECT_EQ(attendance_of({.bots = 2, .max_players = 1}), "0 of 1 player, 2 bots");
  EXPECT_EQ(counted(0, "match", "matches"), "0 matches");
}

TEST(RoomWords, AreFoundByASearch) {
  const std::array servers{FoundServer{.info = {.rooms = {{.pack = "hill", .map = "summit"}}}}};
  EXPECT_EQ(rooms_matching(servers, "king summit", course_of).size(), 1);
  EXPECT_EQ(rooms_matching(servers, "flag", course_of).size(), 0);
}

}  // namespace
}  // namespace fracas::screens
