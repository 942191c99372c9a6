#include "tests/support/pads/virtual_pad.hpp"

#include <memory>
#include <stdexcept>
#include <string>

#include <SDL.h>

namespace fracas {
namespace {

constexpr int absent = -1;

struct Wiring {
  const char* guid;  // of the real one
  Uint16 vendor;
  Uint16 product;
  Uint16 axes;
  std::array<int, 12> buttons;  // in the order of `PadPart`
  std::array<int, 2> trigger_axes;
  int aim_axis;  // up and down
};

// A PlayStation trigger is both an axis and a button, and the right one has Start's number on an
// Xbox pad.
constexpr auto wirings = std::to_array<Wiring>({
    {"030000005e0400008e02000014010000",
     0x045e,
     0x028e,
     6,
     {0, 1, 2, 3, 4, 5, 6, 7, 9, 10, absent, absent},
     {2, 5},
     4},
    {"030000004c050000cc09000011810000",
     0x054c,
     0x09cc,
     6,
     {0, 1, 3, 2, 4, 5, 8, 9, 11, 12, 6, 7},
     {2, 5},
     4},
    {"050000005e040000130b000011050000",
     0x045e,
     0x0b13,
     6,
     {0, 1, 3, 4, 6, 7, 10, 11, 13, 14, absent, absent},
     {5, 4},
     3},
    {"050000007e0500000920000001800000",
     0x057e,
     0x2009,
     4,
     {1, 0, 2, 3, 5, 6, 9, 10, 12, 13, 7, 8},
     {absent, absent},
     3},
});

const Wiring& wiring_of(PadModel model) { return wirings.at(static_cast<std::size_t>(model)); }

// SDL looks a mapping up by the device's GUID, which it makes up for a virtual one.
void lend_mapping(const char* real_guid, const SDL_VirtualJoystickDesc& description) {
  const std::unique_ptr<char, decltype(&SDL_free)> real{
      SDL_GameControllerMappingForGUID(SDL_JoystickGetGUIDFromString(real_guid)), SDL_free};
  const int device = SDL_JoystickAttachVirtualEx(&description);
  if (!real || device < 0) throw std::runtime_error(SDL_GetError());
  std::array<char, 33> guid{};
  SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(device), guid.data(), guid.size());
  SDL_JoystickDetachVirtual(device);
  SDL_GameControllerAddMapping((guid.data() + std::string{real.get()}.substr(32)).c_str());
}

}  // namespace

VirtualPad::VirtualPad(PadModel model) : model_(model) {
  const Wiring& wiring = wiring_of(model);
  SDL_VirtualJoystickDesc description{};
  description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
  description.naxes = wiring.axes;
  description.nbuttons = 17;
  description.nhats = 1;
  description.vendor_id = wiring.vendor;
  description.product_id = wiring.product;
  description.userdata = this;
  description.Rumble = [](void* pad, Uint16 level, Uint16 /*high*/) {
    static_cast<VirtualPad*>(pad)->on_rumble(level);
    return 0;
  };
  lend_mapping(wiring.guid, description);
  instance_ = SDL_JoystickInstanceID(SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description)));
  set(PadPart::l2, false);
  set(PadPart::r2, false);
}

VirtualPad::~VirtualPad() {
  SDL_Joystick* joystick = SDL_JoystickFromInstanceID(instance_);
  if (!joystick) return;  // SDL has quit
  SDL_JoystickClose(joystick);
  for (int device = SDL_NumJoysticks() - 1; device >= 0; --device) {
    if (SDL_JoystickGetDeviceInstanceID(device) == instance_) SDL_JoystickDetachVirtual(device);
  }
}

void VirtualPad::set(PadPart part, bool down) {
  SDL_Joystick* joystick = SDL_JoystickFromInstanceID(instance_);
  const Wiring& wiring = wiring_of(model_);
  const auto move = [&](int axis, Sint16 pressed, Sint16 resting) {
    if (axis != absent) SDL_JoystickSetVirtualAxis(joystick, axis, down ? pressed : resting);
  };
  if (part <= PadPart::r2) {
    const int button = wiring.buttons.at(static_cast<std::size_t>(part));
    if (button != absent) SDL_JoystickSetVirtualButton(joystick, button, down ? 1 : 0);
    if (part >= PadPart::l2)
      move(wiring.trigger_axes.at(part == PadPart::r2 ? 1 : 0), SDL_JOYSTICK_AXIS_MAX,
           SDL_JOYSTICK_AXIS_MIN);
  } else if (part <= PadPart::left) {
    const int bit = 1 << (static_cast<int>(part) - static_cast<int>(PadPart::up));
    hat_ = static_cast<Uint8>(down ? hat_ | bit : hat_ & ~bit);
    SDL_JoystickSetVirtualHat(joystick, 0, hat_);
  } else {
    const bool is_negative = part == PadPart::stick_left || part == PadPart::aim_up;
    move(part <= PadPart::stick_right ? 0 : wiring.aim_axis,
         is_negative ? SDL_JOYSTICK_AXIS_MIN : SDL_JOYSTICK_AXIS_MAX, 0);
  }
}

void VirtualPad::set_every_axis(std::int16_t value) const {
  for (int axis = 0; axis < wiring_of(model_).axes; ++axis) {
    SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(instance_), axis, value);
  }
}

}  // namespace fracas
