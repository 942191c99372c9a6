// What fracas-with-pads adds to the game: virtual pads that obey the lines which a test appends to
// the file "pads" in the home folder. Each is a verb and a number.
//
//   plug MODEL, lamp MODEL   a new pad; a lamp's axes stand at full tilt
//   press PART, release PART, unplug 0   for the newest
//   rest 0   nothing, for one update
#include <fstream>
#include <list>
#include <sstream>
#include <string>

#include "shared/base/diagnostics.hpp"
#include "shared/platform/folders.hpp"
#include "tests/support/pads/virtual_pad.hpp"

namespace fracas {

// The linker sends the game's calls of SDL_GameControllerUpdate to the second.
// NOLINTBEGIN(misc-use-internal-linkage): it knows them by these names
void update_pads() asm("__real_SDL_GameControllerUpdate");
void obey_and_update_pads() asm("__wrap_SDL_GameControllerUpdate");
// NOLINTEND(misc-use-internal-linkage)

// One line for each update, so that SDL sees every press.
void obey_and_update_pads() {
  static std::ifstream orders{home_folder() / "pads"};
  static std::list<VirtualPad> pads;
  std::string line;
  orders.clear();
  std::getline(orders, line);
  std::string verb;
  int number = 0;
  std::istringstream{line} >> verb >> number;
  if (verb == "plug" || verb == "lamp") {
    pads.emplace_back(PadModel{number}).on_rumble = [](std::uint16_t level) {
      if (level > 0) diagnostic(Severity::debug, {}, "the pad rumbles");
    };
  }
  if (verb == "lamp") pads.back().set_every_axis(INT16_MAX);
  if (verb == "press" || verb == "release") pads.back().set(PadPart{number}, verb == "press");
  if (verb == "unplug") pads.pop_back();
  update_pads();
}

}  // namespace fracas
