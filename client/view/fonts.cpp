#include "client/view/fonts.hpp"

#include <fontconfig/fontconfig.h>

namespace fracas {

struct FontChain::Coverage {
  std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts{nullptr, FcFontSetDestroy};
  std::vector<const FcCharSet*> characters;  // of each file; they belong to `fonts`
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
    if (has_outlines == FcTrue && FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch &&
        FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch) {
      files_.emplace_back(reinterpret_cast<const char*>(file));
      coverage->characters.push_back(characters);
    }
  }
  coverage_ = std::move(coverage);
}

std::optional<std::size_t> FontChain::font_for(char32_t character) const {
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (FcCharSetHasChar(coverage_->characters[i], character) == FcTrue) return i;
  }
  return std::nullopt;
}

}  // namespace fracas
