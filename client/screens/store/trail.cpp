#include "client/screens/store/trail.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "proto/pack.pb.h"
#include "shared/base/digest.hpp"
#include "shared/platform/files.hpp"

namespace fracas::screens {
namespace {

// A file is a line with the checksum of the rest, and then the footprints as they lie in memory.
static_assert(std::has_unique_object_representations_v<Footprint>);

constexpr std::string_view extension = ".ghost";

std::string heading_for(std::string_view body) {
  return "fracas ghost 1 " + to_hex(sha256(body)) + '\n';
}

void make_room_in(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  std::error_code error;
  for (fs::directory_iterator entry{folder, error}; entry != fs::directory_iterator{};
       entry.increment(error)) {
    if (entry->path().extension() == extension)
      files.emplace_back(entry->last_write_time(error), entry->path());
  }
  std::ranges::sort(files, std::greater{});
  for (; files.size() >= max_trail_files; files.pop_back()) fs::remove(files.back().second, error);
}

}  // namespace

// A server chooses the names, so they are no part of the path.
std::filesystem::path trail_file(const std::filesystem::path& folder, const Pack& pack, MapId map) {
  const Digest course =
      sha256(pack.name + '/' + pack.message->maps(number_of(map)).SerializeAsString());
  return folder / to_hex(course).substr(0, 32).append(extension);
}

Trail read_trail(const std::filesystem::path& file) {
  const std::size_t heading_size = heading_for("").size();
  const auto bytes = read_file(file, heading_size + longest_trail * sizeof(Footprint));
  if (!bytes || bytes->size() < heading_size + sizeof(Footprint)) return {};
  const std::string_view body = std::string_view{*bytes}.substr(heading_size);
  if (!bytes->starts_with(heading_for(body))) return {};
  Trail trail(body.size() / sizeof(Footprint));
  std::memcpy(trail.data(), body.data(), trail.size() * sizeof(Footprint));
  return trail;
}

Result<> save(const Trail& trail, const std::filesystem::path& file) {
  std::error_code ignored;
  if (!exists(file, ignored)) make_room_in(file.parent_path());
  const std::string body(reinterpret_cast<const char*>(trail.data()),
                         trail.size() * sizeof(Footprint));
  return write_file(file, heading_for(body) + body);
}

}  // namespace fracas::screens
