// Decodes image and sound files into a pack, each once. Nothing else of a file gets in but its
// name and digest, not even the folder that it lay in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "proto/pack.pb.h"
#include "server/content/sources.hpp"
#include "shared/media/assets.hpp"
#include "shared/media/image_file.hpp"

namespace fracas {

class MediaLibrary {
 public:
  MediaLibrary(proto::Pack& pack, Sources& sources) : pack_(&pack), sources_(&sources) {}

  // Pixels of the colour `clear`, 0xRRGGBB, become transparent.
  [[nodiscard]] Result<const proto::Image*> add_image(const std::filesystem::path& file,
                                                      std::optional<std::uint32_t> clear = {});
  [[nodiscard]] Result<const proto::Sound*> add_sound(const std::filesystem::path& file);
  // Leaves the image out of the pack.
  [[nodiscard]] Result<ImageSize> measure_image(const std::filesystem::path& file);

  // Counts bytes against the limit on what a pack unpacks to.
  [[nodiscard]] Result<> reserve(std::size_t bytes);

 private:
  Result<const proto::Image*> decode_image(const std::filesystem::path& file,
                                           std::optional<std::uint32_t> clear);
  Result<const proto::Sound*> decode_sound(const std::filesystem::path& file);
  std::string unused_name(const std::filesystem::path& file);

  proto::Pack* pack_;
  Sources* sources_;
  std::map<std::pair<std::string, std::optional<std::uint32_t>>, Result<const proto::Image*>>
      images_;
  std::map<std::string, Result<const proto::Sound*>> sounds_;
  std::map<std::string, Result<ImageSize>> sizes_;
  std::set<std::string> names_;
  std::size_t unpacked_bytes_ = 0;
};

}  // namespace fracas
