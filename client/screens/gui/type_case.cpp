#include "client/screens/gui/type_case.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <imgui_internal.h>
#include <stb_truetype.h>

#include "shared/base/files.hpp"
#include "shared/base/ids.hpp"
#include "shared/base/journal.hpp"

namespace fracas::screens {
namespace {

constexpr ImWchar last_latin = 0xff;
constexpr std::size_t max_font_bytes = std::size_t{64} << 20;

// ImGui asserts on a font that has no outlines, such as one of colour emoji.
std::string read_outline_font(const std::filesystem::path& file) {
  std::string bytes = read_file(file, max_font_bytes).value_or("");
  if (bytes.empty()) return {};
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  const int offset = stbtt_GetFontOffsetForIndex(data, 0);
  stbtt_fontinfo font{};
  return offset >= 0 && stbtt_InitFont(&font, data, offset) != 0 ? bytes : "";
}

}  // namespace

ImFont* TypeCase::font_for(Type type, std::string_view text) {
  std::set<ImWchar>& extra = extra_[index_of(type)];
  while (!text.empty()) {
    unsigned int character = 0;
    const int length = ImTextCharFromUtf8(&character, text.data(), text.data() + text.size());
    text.remove_prefix(std::clamp<std::size_t>(static_cast<std::size_t>(length), 1, text.size()));
    if (character <= last_latin || extra.size() >= max_extra_glyphs) continue;
    if (const auto [glyph, is_new] = extra.insert(static_cast<ImWchar>(character)); is_new) {
      gained_.emplace_back(type, *glyph);
    }
  }
  return atlas_.Fonts[static_cast<int>(type)];
}

void TypeCase::rebuild(float scale) {
  atlas_.Clear();
  ranges_.clear();
  for (std::size_t type = 0; type < heights.size(); ++type) add_font(type, scale);
  atlas_.Build();
  report_gains();
  for (std::set<ImWchar>& extra : extra_) {
    if (extra.size() >= max_extra_glyphs) extra.clear();
  }
}

void TypeCase::add_font(std::size_t type, float scale) {
  const float height = std::round(heights[type] * scale);
  add_file(0, height, {' ', last_latin}, false);
  std::map<std::size_t, std::vector<ImWchar>> by_file;
  for (const ImWchar glyph : extra_[type]) {
    const auto file = chain_.font_for(glyph);
    if (file) by_file[*file].insert(by_file[*file].end(), {glyph, glyph});
  }
  for (auto& [file, ranges] : by_file) add_file(file, height, std::move(ranges), true);
}

void TypeCase::add_file(std::size_t file, float height, std::vector<ImWchar> ranges, bool merge) {
  if (!files_.contains(file) && file < chain_.files().size()) {
    files_[file] = read_outline_font(chain_.files()[file]);
  }
  std::string& bytes = files_[file];
  ImFontConfig config;
  config.SizePixels = height;
  config.MergeMode = merge;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  if (bytes.empty()) {
    if (!merge) atlas_.AddFontDefault(&config);
    return;
  }
  ranges.push_back(0);
  atlas_.AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()), height, &config,
                              ranges_.emplace_back(std::move(ranges)).data());
}

void TypeCase::report_gains() {
  for (const auto& [type, glyph] : std::exchange(gained_, {})) {
    const bool found = atlas_.Fonts[static_cast<int>(type)]->FindGlyphNoFallback(glyph) != nullptr;
    journal(Severity::debug, {}, "{} glyph for U+{:04X}", found ? "drawing the" : "no", glyph);
  }
}

}  // namespace fracas::screens
