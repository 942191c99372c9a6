#include "client/screens/input/gamepads.hpp"

#include <algorithm>
#include <array>

#include <SDL.h>

#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

// Both are in SDL's order.
constexpr std::array sdl_axes{PadAxis::left_x,  PadAxis::left_y,       PadAxis::right_x,
                              PadAxis::right_y, PadAxis::left_trigger, PadAxis::right_trigger};
constexpr std::array sdl_buttons{pad_a,
                                 pad_b,
                                 pad_x,
                                 pad_y,
                                 pad_back,
                                 pad_guide,
                                 pad_start,
                                 pad_left_stick,
                                 pad_right_stick,
                                 pad_left_bumper,
                                 pad_right_bumper,
                                 pad_axis(PadAxis::dpad_y, -1),
                                 pad_axis(PadAxis::dpad_y, 1),
                                 pad_axis(PadAxis::dpad_x, -1),
                                 pad_axis(PadAxis::dpad_x, 1)};
static_assert(sdl_axes.size() == SDL_CONTROLLER_AXIS_MAX);
static_assert(sdl_buttons.size() == SDL_CONTROLLER_BUTTON_MISC1);

SDL_GameController* controller_of(PadId pad) {
  return SDL_GameControllerFromInstanceID(static_cast<SDL_JoystickID>(pad));
}

PadFamily family_of(SDL_GameController* controller) {
  switch (SDL_GameControllerGetType(controller)) {
    case SDL_CONTROLLER_TYPE_XBOXONE:
      return PadFamily::xbox;
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5:
      return PadFamily::playstation;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
      return PadFamily::nintendo;
    default:
      return PadFamily::xbox_360;
  }
}

void add_axis(std::vector<PadEvent>& events, PadId pad, int axis, int value) {
  for (const int direction : {-1, 1}) {
    events.push_back({pad, pad_axis(sdl_axes.at(static_cast<std::size_t>(axis)), direction),
                      static_cast<float>(value * direction) / SDL_JOYSTICK_AXIS_MAX});
  }
}

void add_button(std::vector<PadEvent>& events, PadId pad, int button, bool down) {
  const int extra = button - SDL_CONTROLLER_BUTTON_MISC1;
  const Control control = extra < 0 ? sdl_buttons.at(static_cast<std::size_t>(button))
                                    : pad_button(first_extra_button + extra);
  const SDL_GameControllerButtonBind source = SDL_GameControllerGetBindForButton(
      controller_of(pad), static_cast<SDL_GameControllerButton>(button));
  // The menus need Start and the D-pad, whatever a file says.
  const bool has_number = control.device == Device::pad_button && control != pad_start &&
                          source.bindType == SDL_CONTROLLER_BINDTYPE_BUTTON &&
                          source.value.button >= first_numbered_button &&
                          source.value.button < first_extra_button;
  events.push_back(
      {pad, control, down ? 1.F : 0.F, has_number ? pad_button(source.value.button) : Control{}});
}

}  // namespace

Gamepads::Gamepads() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // Without it, PlayStation pads don't rumble over Bluetooth.
  SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, "1");
  started_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
  if (!started_) diagnostic(Severity::warning, {}, "gamepads won't work: {}", SDL_GetError());
}

Gamepads::~Gamepads() {
  if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);  // which closes the pads
}

std::vector<PadEvent> Gamepads::poll() {
  std::vector<PadEvent> events;
  if (!started_) return events;
  SDL_GameControllerUpdate();
  // The queue's other events are the sound's.
  for (SDL_Event event{};
       SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_JOYAXISMOTION, SDL_FINGERDOWN - 1) > 0;) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
      open(event.cdevice.which, events);
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
      close(PadId{event.cdevice.which}, events);
    } else if (event.type == SDL_CONTROLLERAXISMOTION) {
      add_axis(events, PadId{event.caxis.which}, event.caxis.axis, event.caxis.value);
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
      add_button(events, PadId{event.cbutton.which}, event.cbutton.button,
                 event.cbutton.state == SDL_PRESSED);
    }
  }
  return events;
}

void Gamepads::open(int device, std::vector<PadEvent>& events) {
  const PadId pad{SDL_JoystickGetDeviceInstanceID(device)};
  if (controller_of(pad)) return;  // one that is there at the start is announced twice
  SDL_GameController* controller = SDL_GameControllerOpen(device);
  if (!controller) {
    diagnostic(Severity::warning, {}, "can't open a gamepad: {}", SDL_GetError());
    return;
  }
  const char* name = SDL_GameControllerName(controller);
  plugged_in_.push_back({pad, name ? name : "Gamepad", family_of(controller)});
  diagnostic(Severity::debug, {}, "plugged in [{}]", plugged_in_.back().name);

  SDL_GameControllerUpdate();  // until it has been read once, all of it seems to be at rest
  for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; ++axis) {
    add_axis(events, pad, axis,
             SDL_GameControllerGetAxis(controller, static_cast<SDL_GameControllerAxis>(axis)));
  }
  for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; ++button) {
    add_button(events, pad, button,
               SDL_GameControllerGetButton(controller,
                                           static_cast<SDL_GameControllerButton>(button)) != 0);
  }
}

void Gamepads::close(PadId pad, std::vector<PadEvent>& events) {
  const auto info = std::ranges::find(plugged_in_, pad, &PadInfo::id);
  if (info == plugged_in_.end()) return;
  diagnostic(Severity::debug, {}, "unplugged [{}]", info->name);
  plugged_in_.erase(info);
  SDL_GameControllerClose(controller_of(pad));
  events.push_back({pad});
}

void rumble_pad(PadId pad, float strength, std::chrono::milliseconds duration) {
  const auto level = static_cast<Uint16>(std::clamp(strength, 0.F, 1.F) * SDL_MAX_UINT16);
  SDL_GameControllerRumble(controller_of(pad), level, level, static_cast<Uint32>(duration.count()));
}

}  // namespace fracas::screens
