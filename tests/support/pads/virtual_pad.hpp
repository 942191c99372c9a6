// Gamepads in software, which report the numbers that real ones do under Linux, and are read
// through SDL's own mapping for each.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

namespace fracas {

enum class PadModel { wired_xbox, playstation, bluetooth_xbox, switch_pro };
inline constexpr std::array<std::string_view, 4> pad_model_names{"WiredXbox", "PlayStation",
                                                                 "BluetoothXbox", "SwitchPro"};

// By what the hand does. `accept` is A or Cross, and `cancel` is B or Circle.
enum class PadPart {
  accept,
  cancel,
  x,
  y,
  l1,
  r1,
  select,
  start,
  l3,
  r3,
  l2,
  r2,
  up,
  right,
  down,
  left,  // of the D-pad
  stick_left,
  stick_right,
  aim_up,
  aim_down,
};

// SDL's game controllers must have been started. It is plugged in for as long as it lives.
class VirtualPad {
 public:
  explicit VirtualPad(PadModel model);
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;
  ~VirtualPad();

  // SDL sees these at its next update.
  void set(PadPart part, bool down);
  void set_every_axis(std::int16_t value) const;

  // Hears each level that the motors are set to.
  std::function<void(std::uint16_t)> on_rumble = [](std::uint16_t) {};

 private:
  PadModel model_;
  std::int32_t instance_ = -1;
  std::uint8_t hat_ = 0;
};

}  // namespace fracas
