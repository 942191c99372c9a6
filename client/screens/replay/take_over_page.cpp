#include "client/screens/replay/take_over_page.hpp"

#include "client/screens/gui/panels.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/pack/limits.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/folders.hpp"

namespace fracas::screens {

bool has_foreign_script(const Pack& pack) {
  if (!pack.script) return false;
  // The name is the stranger's choice, so it must not lead out of a pack's folder.
  const std::filesystem::path file = std::filesystem::path{pack.script->file}.filename();
  return std::ranges::none_of(built_in_packs(), [&](const BuiltInPack& own) {
    return read_file(built_in_packs_folder() / own.name / file, max_script_bytes) ==
           pack.script->source;
  });
}

std::optional<bool> ask_to_run_script() {
  const Dialog dialog{"Run this log's script?"};
  paragraph(
      "The rules of this match are a script that didn't come with Fracas. Watching never runs it, "
      "but taking over does.");
  paragraph(
      "A script is kept from your files and the network, but no such fence is perfect. Go on only "
      "if you trust whoever made this log.",
      small_print);
  if (button("Keep watching", {.width = share_of_line(2), .emphasis = Emphasis::primary}))
    return false;
  ImGui::SameLine();
  return button("Run the script") ? std::optional{true} : std::nullopt;
}

}  // namespace fracas::screens
