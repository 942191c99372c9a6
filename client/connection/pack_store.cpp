#include "client/connection/pack_store.hpp"

#include "proto/pack.pb.h"
#include "shared/media/assets.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/folders.hpp"

namespace fracas {
namespace {

namespace fs = std::filesystem;

fs::path cached_file(const fs::path& folder, const Digest& digest) {
  return folder / (to_hex(digest) + ".fracaspack");
}

// It opens a file, and ties the pack there to the file's name.
constexpr std::size_t checksum_size = 2 * Digest{}.size();
std::string checksum_of(const Digest& manifest, const Digest& pack) {
  return to_hex(sha256(to_hex(manifest) + to_hex(pack)));
}

std::map<Digest, fs::path> built_in_asset_files() {
  std::map<Digest, fs::path> files;
  std::error_code error;
  for (const auto& entry : fs::recursive_directory_iterator{built_in_packs_folder(), error}) {
    const fs::path extension = entry.path().extension();
    if (extension != ".png" && extension != ".wav") continue;
    if (const auto bytes = read_file(entry.path(), max_pack_bytes))
      files.emplace(sha256(*bytes), entry.path());
  }
  return files;
}

void remove_least_used(const fs::path& folder, std::uintmax_t capacity) {
  std::error_code error;
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  for (const auto& entry : fs::directory_iterator{folder, error}) {
    if (entry.path().filename().string().find(".fracaspack") == std::string::npos) continue;
    newest_first.emplace(entry.last_write_time(error), entry.path());
  }
  std::uintmax_t total = 0;
  for (const auto& [time, file] : newest_first) {
    const std::uintmax_t size = fs::file_size(file, error);
    if (!error) total += size;
    if (total > capacity) fs::remove(file, error);
  }
}

}  // namespace

PackStore::PackStore(std::optional<fs::path> folder, std::uintmax_t capacity)
    : folder_(std::move(folder)), capacity_(capacity) {}

SharedPack PackStore::find(const Digest& digest) {
  if (const auto found = in_use_.find(digest); found != in_use_.end() && !found->second.expired()) {
    return found->second.lock();
  }
  if (!folder_) return nullptr;
  const fs::path file = cached_file(*folder_, digest);
  const auto bytes = read_file(file, capacity_);
  if (!bytes || bytes->size() < checksum_size) return nullptr;
  const std::string contents = bytes->substr(checksum_size);
  SharedPack pack = bytes->starts_with(checksum_of(digest, sha256(contents)))
                        ? load_pack(contents).value_or(nullptr)
                        : nullptr;
  if (!pack) return nullptr;
  std::error_code ignored;
  fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
  share(digest, pack);
  return pack;
}

void PackStore::keep(const Digest& digest, const SharedPack& pack) {
  share(digest, pack);
  // One write at a time: waiting for the last would hold up a frame.
  const bool busy =
      writing_.valid() && writing_.wait_for(std::chrono::seconds{0}) != std::future_status::ready;
  if (!folder_ || busy) return;
  writing_ =
      std::async(std::launch::async, [folder = *folder_, capacity = capacity_, digest, pack] {
        std::ignore = write_file(cached_file(folder, digest),
                                 checksum_of(digest, pack->digest) + pack->bytes);
        remove_least_used(folder, capacity);
      });
}

std::string PackStore::find_asset(const Digest& source, const std::string& name) {
  if (!asset_files_) asset_files_ = built_in_asset_files();
  const auto found = asset_files_->find(source);
  if (found == asset_files_->end()) return {};
  const fs::path& file = found->second;
  const std::string bytes = read_file(file, max_pack_bytes).value_or("");
  proto::Pack alone;
  if (auto image = image_from(bytes, file)) {
    (*alone.add_images() = std::move(*image)).set_name(name);
  } else if (const auto sound = decode_samples(bytes, file)) {
    (*alone.add_samples() = sound_from(bytes, *sound)).set_name(name);
  }
  return alone.SerializeAsString();
}

void PackStore::share(const Digest& digest, const SharedPack& pack) {
  std::erase_if(in_use_, [](const auto& entry) { return entry.second.expired(); });
  in_use_[digest] = pack;
}

}  // namespace fracas
