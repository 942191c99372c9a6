#include "client/view/fonts.hpp"

#include <algorithm>

#include <fontconfig/fontconfig.h>
#include <utf8proc.h>

namespace fracas {
namespace {

const utf8proc_property_t& properties_of(char32_t point) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(point));
}

// Unicode calls wide those symbols that are in colour unless a selector says otherwise.
bool asks_for_colour(std::u32string_view character) {
  constexpr char32_t first_pictograph = 0x1f000;
  return character.find(U'\ufe0e') == std::u32string_view::npos &&
         std::ranges::any_of(character, [](char32_t point) {
           return point == U'\ufe0f' || point >= first_pictograph ||
                  properties_of(point).charwidth == 2;
         });
}

}  // namespace

struct FontChain::Coverage {
  std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts{nullptr, FcFontSetDestroy};
  // Of each file.
  std::vector<const FcCharSet*> characters;  // they belong to `fonts`
  std::vector<bool> in_colour;
};

FontChain::FontChain() {
  const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>("DejaVu Sans,sans\\-serif:bold")),
      FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  auto coverage = std::make_shared<Coverage>();
  FcResult result{};
  coverage->fonts.reset(FcFontSort(nullptr, wanted.get(), /*trim=*/FcTrue, nullptr, &result));

  for (int i = 0; coverage->fonts && i < coverage->fonts->nfont; ++i) {
    const FcPattern* font = coverage->fonts->fonts[i];
    FcChar8* file = nullptr;
    FcCharSet* characters = nullptr;
    FcBool has_outlines = FcFalse;
    FcPatternGetBool(font, FC_OUTLINE, 0, &has_outlines);
    FcBool in_colour = FcFalse;
    FcPatternGetBool(font, FC_COLOR, 0, &in_colour);
    if ((has_outlines == FcTrue || in_colour == FcTrue) &&
        FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch &&
        FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch) {
      files_.emplace_back(reinterpret_cast<const char*>(file));
      coverage->characters.push_back(characters);
      coverage->in_colour.push_back(in_colour == FcTrue);
    }
  }
  coverage_ = std::move(coverage);
}

std::optional<std::size_t> FontChain::font_for(std::u32string_view character) const {
  constexpr int perfect = 3;
  const bool wants_colour = asks_for_colour(character);
  std::optional<std::size_t> best;
  int best_merit = -1;
  for (std::size_t font = 0; font < files_.size() && best_merit < perfect; ++font) {
    const auto has = [&](char32_t point) {
      return properties_of(point).ignorable != 0 ||
             FcCharSetHasChar(coverage_->characters[font], point) == FcTrue;
    };
    if (!has(character.front())) continue;
    const int merit = (coverage_->in_colour[font] == wants_colour ? 2 : 0) +
                      (std::ranges::all_of(character, has) ? 1 : 0);
    if (merit > best_merit) best = font;
    best_merit = std::max(merit, best_merit);
  }
  return best;
}

}  // namespace fracas
