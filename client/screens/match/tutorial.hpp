// The client's part in the tutorial: each lesson's hint with the player's own controls, and the way
// on from its end. The lessons themselves are the pack's.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/scene/scene.hpp"
#include "client/screens/input/bindings.hpp"

namespace fracas::screens {

struct Client;

[[nodiscard]] bool is_tutorial(const Pack& pack);
void open_tutorial(Client& client);

struct HintWord {
  std::string text;
  bool is_control = false;

  bool operator==(const HintWord&) const = default;
};

// That of the scene's lesson; empty if there is none.
[[nodiscard]] std::string_view hint_in(const Pack& pack, const Scene& scene);
// With the names of controls in place of `{move}`, `{aim}` and actions such as `{jump}`.
[[nodiscard]] std::vector<HintWord> words_of_hint(std::string_view hint, const Layout& layout,
                                                  bool on_pad);

// Does nothing in any other pack.
void draw_lesson(Client& client, const Pack& pack, const Scene& scene);
// In place of the results.
void draw_tutorial_end(Client& client);

}  // namespace fracas::screens
