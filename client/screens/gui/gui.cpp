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
constexpr float scrolling_speed = 700;  // pixels of the design a second

std::optional<SfKey::Key> editing_key_for(Control control) {
  if (const int step = pad_step_x(control)) return step < 0 ? SfKey::Left : SfKey::Right;
  if (const int step = pad_step_y(control)) return step < 0 ? SfKey::Up : SfKey::Down;
  if (control == pad_a) return SfKey::Enter;
  for (const auto& [name, code] : editing_keys) {
    if (control == key(code)) return code;
  }
  return std::nullopt;
}

bool is_text(const sf::Event& event) {
  return event.type == sf::Event::TextEntered && event.text.unicode >= ' ' &&
         event.text.unicode != 0x7f;
}

bool is_shortcut(const sf::Event& event) {
  return event.type == sf::Event::KeyPressed && event.key.control &&
         std::ranges::count(shortcut_keys, event.key.code, &KeyPair::second) > 0;
}

bool is_erasure(const sf::Event& event) {
  return event.type == sf::Event::KeyPressed &&
         (event.key.code == SfKey::Backspace || event.key.code == SfKey::Delete);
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
  if (is_text(event)) {
    type(event.text.unicode);
  } else if (event.type == sf::Event::MouseWheelScrolled) {
    io.MouseWheel += event.mouseWheelScroll.delta;
  } else if (event.type == sf::Event::KeyPressed) {
    io.KeyCtrl = event.key.control;
    io.KeyShift = event.key.shift;
    if (is_shortcut(event)) tap(event.key.code);
  }
}

void Gui::take(Press press) {
  ImGuiIO& io = context_->IO;
  if (press.control == mouse(sf::Mouse::Left)) {
    io.MouseDown[0] = press.down;
    frames_to_settle_ = 1;
  }
  for (const int way : {-1, 1}) {
    if (press.control != pad_axis(PadAxis::right_y, way)) continue;
    if (press.down || scrolling_ == way) scrolling_ = press.down ? way : 0;
  }
  // Else a gamepad could not get past a field.
  if (press.down && pad_step_x(press.control) != 0 && field_) stop_editing();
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

void Gui::tap(SfKey::Key code) {
  tapped_ = code;
  context_->IO.KeysDown[code] = true;
  frames_to_settle_ = 2;
}

void Gui::type(char32_t character) { context_->IO.AddInputCharacter(stand_ins_.narrow(character)); }

void Gui::show_focus() {
  context_->NavDisableHighlight = false;
  context_->NavDisableMouseHover = true;
}

void Gui::edit_field() {
  if (!field_ || context_->ActiveId == field_->id) return;
  context_->NavNextActivateId = field_->id;
  context_->NavNextActivateFlags =
      ImGuiActivateFlags_PreferInput | ImGuiActivateFlags_TryToPreserveState;
  frames_to_settle_ = std::max(frames_to_settle_, 2);
}

bool Gui::prepares_for(const sf::Event& event) {
  const bool edits = is_text(event) || is_shortcut(event) || is_erasure(event);
  // No event waits twice, whatever becomes of the field.
  preparing_ = !preparing_ && edits && field_ && context_->ActiveId != field_->id;
  if (preparing_) edit_field();
  return preparing_;
}

void Gui::point_at(sf::Vector2i pixel) {
  context_->IO.MousePos = {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

void Gui::close_panels() {
  let_settle();
  // The key that ended a screen would repeat on the next, while its release waits for that to
  // settle.
  std::ranges::fill(context_->IO.KeysDown, false);
  field_.reset();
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
  field_.reset();
  ImGui::NewFrame();
  scroll();
}

void Gui::end_frame(sf::RenderWindow& window) {
  ImGui::Render();
  if (tapped_) context_->IO.KeysDown[*std::exchange(tapped_, {})] = false;
  if (std::exchange(keeps_caret_, false)) {
    context_->IO.KeysDown[SfKey::Enter] = false;  // or it would repeat there
    edit_field();
  }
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

// A held key repeats from frame to frame, and a gamepad sends no repeats that would bring frames.
bool Gui::is_restless() const {
  return frames_to_settle_ > 0 || scrolling_ != 0 ||
         std::ranges::count(context_->IO.KeysDown, true) > 0;
}

void Gui::note_new_panel() {
  let_settle();
  focus_ = 0;
}

void Gui::note_focus(ImGuiID widget, std::string_view label) {
  if (std::exchange(focus_, widget) != widget)
    diagnostic(Severity::debug, {}, "focus on [{}]", label);
  if ((context_->LastItemData.InFlags & ImGuiItemFlags_Inputable) != 0) note_field(widget);
}

// ImGui takes the caret from a field at Enter, and selects all of it when the caret comes back.
// Both are undone here, so that a text which was refused can be corrected.
void Gui::note_field(ImGuiID id) {
  field_ = {id, ImGui::GetItemRectMin().y};
  keeps_caret_ = ImGui::IsItemDeactivated() && context_->IO.KeysDown[SfKey::Enter];
  ImGuiInputTextState* state = ImGui::GetInputTextState(id);
  if (state && state->HasSelection() && ImGui::IsItemActivated() && !context_->IO.MouseClicked[0]) {
    state->Stb.cursor = state->CurLenW;
    state->ClearSelection();
    state->CursorFollow = true;
    frames_to_settle_ = std::max(frames_to_settle_, 1);
  }
}

// Whatever can scroll in the panel that has the focus, as some lists have no row that takes it.
void Gui::scroll() {
  if (scrolling_ == 0 || !context_->NavWindow) return;
  const float distance =
      static_cast<float>(scrolling_) * scrolling_speed * scale_ * context_->IO.DeltaTime;
  for (ImGuiWindow* window : context_->Windows) {
    if (window->WasActive && window->RootWindow == context_->NavWindow->RootWindow) {
      ImGui::SetScrollY(window, window->Scroll.y + distance);
    }
  }
}

}  // namespace fracas::screens
