// A texture as ImGui's drawing takes it.
#pragma once

#include <cstdint>

#include <SFML/Graphics/Texture.hpp>
#include <imgui.h>

namespace fracas::screens {

inline ImTextureID id_of(const sf::Texture& texture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui carries OpenGL's number in a pointer
  return reinterpret_cast<ImTextureID>(std::uintptr_t{texture.getNativeHandle()});
}

}  // namespace fracas::screens
