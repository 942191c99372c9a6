#include "client/screens/gui/gui.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Window/Clipboard.hpp>
#include <backends/imgui_impl_opengl2.h>
#include <imgui_internal.h>

#include "client/screens/gui/theme.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

using SfKey = sf::Keyboard;
using KeyPair = std::pair<ImGuiKey, SfKey::Key>;

constexpr auto editing_keys = std::to_array<KeyPair>({
    {ImGuiKey_Tab, SfKey::Tab},
    {ImGuiKey_LeftArrow, SfKey::Left},
    {ImGuiKey_RightArrow, SfKey::Right},
    {ImGuiKey_UpArrow, SfKey::Up},
    {ImGuiKey_DownArrow, SfKey::Down},
    {ImGuiKey_PageUp, SfKey::PageUp},
    {ImGuiKey_PageDown, SfKey::PageDown},
    {ImGuiKey_Home, SfKey::Home},
    {ImGuiKey_End, SfKey::End},
    {ImGuiKey_Insert, SfKey::Insert},
    {ImGuiKey_Delete, SfKey::Delete},
    {ImGuiKey_Backspace, SfKey::Backspace},
    {ImGuiKey_Space, SfKey::Space},
    {ImGuiKey_Enter, SfKey::Enter},
});
// These go by the letter on the key, not by its place.
constexpr auto shortcut_keys = std::to_array<KeyPair>({
    {ImGuiKey_A, SfKey::A},
    {ImGuiKey_C, SfKey::C},
    {ImGuiKey_V, SfKey::V},
    {ImGuiKey_X, SfKey::X},
    {ImGuiKey_Y, SfKey::Y},
    {ImGuiKey_Z, SfKey::Z},
});

constexpr float least_scale = 0.4F;
constexpr float most_scale = 4;

std::optional<SfKey::Key> editing_key_for(Control control) {
  using Pad = sf::Joystick;
  const auto points = [&](Pad::Axis stick, Pad::Axis cross, int direction) {
    return control == pad_axis(stick, direction) || control == pad_axis(cross, direction);
  };
  if (points(Pad::X, Pad::PovX, -1)) return SfKey::Left;
  if (points(Pad::X, Pad::PovX, 1)) return SfKey::Right;
  if (points(Pad::Y, Pad::PovY, -1)) return SfKey::Up;
  if (points(Pad::Y, Pad::PovY, 1)) return SfKey::Down;
  if (control == pad_a) return SfKey::Enter;
  for (const auto& [name, code] : editing_keys) {
    if (control == key(code)) return code;
  }
  return std::nullopt;
}

const char* read_clipboard(void* buffer) {
  const auto text = sf::Clipboard::getString().toUtf8();
  const std::string pasted =
      Gui::current().stand_ins().narrow(std::string(text.begin(), text.end()));
  return static_cast<std::string*>(buffer)->assign(pasted).c_str();
}

void write_clipboard(void* /*buffer*/, const char* text) {
  const std::string bytes = Gui::current().stand_ins().widen(text);
  sf::Clipboard::setString(sf::String::fromUtf8(bytes.begin(), bytes.end()));
}

}  // namespace

Gui::Gui()
    : context_(ImGui::CreateContext(), ImGui::DestroyContext), fonts_(*ImGui::GetIO().Fonts) {
  ImGuiIO& io = ImGui::GetIO();
  io.UserData = this;
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // a menu at rest draws no frames
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.ClipboardUserData = &clipboard_;
  io.GetClipboardTextFn = read_clipboard;
  io.SetClipboardTextFn = write_clipboard;
  for (const auto& [name, code] : editing_keys) io.KeyMap[name] = code;
  for (const auto& [name, code] : shortcut_keys) io.KeyMap[name] = code;
  ImGui_ImplOpenGL2_Init();
}

Gui::~Gui() { ImGui_ImplOpenGL2_Shutdown(); }

Gui& Gui::current() { return *static_cast<Gui*>(ImGui::GetIO().UserData); }

void Gui::take(const sf::Event& event) {
  ImGuiIO& io = context_->IO;
  if (event.type == sf::Event::TextEntered) {
    const bool is_control = event.text.unicode < ' ' || event.text.unicode == 0x7f;
    if (!is_control) io.AddInputCharacter(stand_ins_.narrow(event.text.unicode));
  } else if (event.type == sf::Event::MouseWheelScrolled) {
    io.MouseWheel += event.mouseWheelScroll.delta;
  } else if (event.type == sf::Event::KeyPressed) {
    io.KeyCtrl = event.key.control;
    io.KeyShift = event.key.shift;
    if (io.KeyCtrl && std::ranges::count(shortcut_keys, event.key.code, &KeyPair::second) > 0) {
      shortcut_ = event.key.code;
      io.KeysDown[*shortcut_] = true;
      frames_to_settle_ = 2;
    }
  }
}

void Gui::take(Press press) {
  ImGuiIO& io = context_->IO;
  if (press.control == mouse(sf::Mouse::Left)) {
    io.MouseDown[0] = press.down;
    frames_to_settle_ = 1;
  }
  auto code = editing_key_for(press.control);
  if (!code) return;
  if (*code == SfKey::Enter || *code == SfKey::Space) {
    if (*code == SfKey::Space && io.WantTextInput && press.down) return;
    // Only Space presses a button in every version of ImGui, and only one that is highlighted.
    io.KeysDown[SfKey::Enter] = io.KeysDown[SfKey::Space] = false;
    code = io.WantTextInput ? SfKey::Enter : SfKey::Space;
    if (press.down) context_->NavDisableHighlight = false;
  }
  io.KeysDown[*code] = press.down;
  frames_to_settle_ = 1;
}

void Gui::point_at(sf::Vector2i pixel) {
  context_->IO.MousePos = {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

void Gui::close_panels() {
  let_settle();
  // The key that ended a screen would repeat on the next, while its release waits for that to
  // settle.
  std::ranges::fill(context_->IO.KeysDown, false);
  if (scale_ == 0) return;  // there has been no frame
  ImGui::NewFrame();
  ImGui::EndFrame();
}

void Gui::stop_editing() { ImGui::ClearActiveID(); }

void Gui::begin_frame(sf::Vector2u window_size, float interface_scale, Duration elapsed) {
  ImGuiIO& io = context_->IO;
  io.DisplaySize = {static_cast<float>(window_size.x), static_cast<float>(window_size.y)};
  // Capped, so that a key which is down for one slow frame doesn't repeat.
  io.DeltaTime = std::clamp(std::chrono::duration<float>(elapsed).count(), 1e-4F, 0.05F);
  const float fit = std::min(io.DisplaySize.x / 1280, io.DisplaySize.y / 720);
  const float scale = std::clamp(fit * interface_scale, least_scale, most_scale);
  if (std::exchange(scale_, scale) != scale) ImGui::GetStyle() = game_style(scale);
  fonts_.begin_frame(scale);
  frames_to_settle_ = std::max(frames_to_settle_ - 1, 0);
  ImGui::NewFrame();
}

void Gui::end_frame(sf::RenderWindow& window) {
  ImGui::Render();
  if (shortcut_) context_->IO.KeysDown[*std::exchange(shortcut_, {})] = false;
  // A modifier counts for the key that came with it; text from an input method comes with none.
  if (std::ranges::none_of(editing_keys,
                           [&](KeyPair pair) { return context_->IO.KeysDown[pair.second]; })) {
    context_->IO.KeyCtrl = context_->IO.KeyShift = false;
  }
  if (ImGui::GetDrawData()->TotalVtxCount == 0) return;
  window.resetGLStates();
  ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
  window.resetGLStates();
}

void Gui::note_new_panel() {
  let_settle();
  focus_ = 0;
}

void Gui::note_focus(ImGuiID widget, std::string_view label) {
  if (std::exchange(focus_, widget) != widget)
    diagnostic(Severity::debug, {}, "focus on [{}]", label);
}

}  // namespace fracas::screens
