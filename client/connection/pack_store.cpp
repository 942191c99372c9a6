#include "client/connection/pack_store.hpp"

#include "shared/pack/load.hpp"
#include "shared/platform/files.hpp"

namespace fracas {
namespace {

namespace fs = std::filesystem;

fs::path cached_file(const fs::path& folder, const Digest& digest) {
  return folder / (to_hex(digest) + ".fracaspack");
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
  const auto pack = read_file(file, capacity_).and_then(load_pack);
  if (!pack || (*pack)->digest != digest) return nullptr;
  std::error_code ignored;
  fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
  share(*pack);
  return *pack;
}

void PackStore::keep(const SharedPack& pack) {
  share(pack);
  // One write at a time: waiting for the last would hold up a frame.
  const bool busy =
      writing_.valid() && writing_.wait_for(std::chrono::seconds{0}) != std::future_status::ready;
  if (!folder_ || busy) return;
  writing_ = std::async(std::launch::async, [folder = *folder_, capacity = capacity_, pack] {
    std::ignore = write_file(cached_file(folder, pack->digest), pack->bytes);
    remove_least_used(folder, capacity);
  });
}

void PackStore::share(const SharedPack& pack) {
  std::erase_if(in_use_, [](const auto& entry) { return entry.second.expired(); });
  in_use_[pack->digest] = pack;
}

}  // namespace fracas
