// What saves a download: the packs that were fetched before, and the assets of the built-in ones.
#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <map>
#include <optional>

#include "client/link/link.hpp"

namespace fracas {

// Past this, the packs that were used longest ago are removed.
inline constexpr std::uintmax_t largest_pack_store = 256 << 20;

// Only a help: a file that is damaged, or can't be written, means another download and no more.
class PackStore : public PackCache {
 public:
  // With no folder it knows only the packs that are in use.
  explicit PackStore(std::optional<std::filesystem::path> folder,
                     std::uintmax_t capacity = largest_pack_store);

  // Null if it has none. All who ask share one copy.
  [[nodiscard]] SharedPack find(const Digest& digest) override;
  // The file is written in the background, and is there once the cache has gone away.
  void keep(const Digest& digest, const SharedPack& pack) override;
  [[nodiscard]] std::string find_asset(const Digest& source, const std::string& name) override;

 private:
  void share(const Digest& digest, const SharedPack& pack);

  std::optional<std::filesystem::path> folder_;
  std::uintmax_t capacity_;
  std::map<Digest, std::weak_ptr<const Pack>> in_use_;
  // The images and sounds of the built-in packs, from when one is first asked for.
  std::optional<std::map<Digest, std::filesystem::path>> asset_files_;
  std::future<void> writing_;
};

}  // namespace fracas
