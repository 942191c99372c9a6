#include "server/ops/serve/file_watch.hpp"

namespace fracas {

FileWatch::Stamp FileWatch::stamp_of(const std::filesystem::path& path) {
  std::error_code ignored;  // a missing file has a stamp of its own
  return {last_write_time(path, ignored), file_size(path, ignored)};
}

void FileWatch::add(const std::set<std::filesystem::path>& files) {
  for (const std::filesystem::path& file : files) {
    for (const std::filesystem::path& path : {file, file.parent_path()}) {
      if (!stamps_.contains(path)) stamps_[path] = stamp_of(path);
    }
  }
}

bool FileWatch::has_settled_after_change() {
  bool has_changed = false;
  for (auto& [path, stamp] : stamps_) {
    const Stamp now = stamp_of(path);
    has_changed |= std::exchange(stamp, now) != now;
  }
  return std::exchange(is_changing_, has_changed) && !has_changed;
}

}  // namespace fracas
