#include "server/content/sources.hpp"

#include <algorithm>
#include <system_error>

#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/folders.hpp"

namespace fracas {
namespace {

// Empty if it isn't there.
std::filesystem::path real_folder(const std::filesystem::path& folder) {
  std::error_code missing;
  return std::filesystem::canonical(folder.empty() ? "." : folder, missing);
}

bool holds(const std::filesystem::path& folder, const std::filesystem::path& path) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

std::filesystem::path path_from(const std::filesystem::path& file, std::string written) {
  std::ranges::replace(written, '\\', '/');
  return (file.parent_path() / written).lexically_normal();
}

void Sources::allow(const std::filesystem::path& folder) {
  if (auto real = real_folder(folder); !real.empty()) folders_.push_back(std::move(real));
}

void Sources::allow_pack(const std::filesystem::path& pack_file) {
  allow(pack_file.parent_path());
  note_use(pack_file);
}

void Sources::note_use(const std::filesystem::path& file) {
  static const std::filesystem::path built_in = built_in_packs_folder();
  const std::filesystem::path whole = absolute(file).lexically_normal();
  if (!holds(built_in, whole)) files_.insert(whole);
}

void Sources::allow_project_of(const std::filesystem::path& map) {
  const std::filesystem::path parent = real_folder(map.parent_path() / "..");
  const std::filesystem::path home = home_folder();
  const bool is_project =
      parent.has_relative_path() && (home.empty() || !holds(parent, real_folder(home)));
  allow(is_project ? parent : map.parent_path());
}

Result<std::string> Sources::read(const std::filesystem::path& file) {
  std::error_code error;
  const auto real = std::filesystem::canonical(file, error);
  if (error)
    return fail("can't read {}: {}{}", file.string(), error.message(), hint_for_missing(file));
  const auto holds_it = [&](const std::filesystem::path& folder) { return holds(folder, real); };
  if (std::ranges::none_of(folders_, holds_it)) {
    return fail("{} lies outside the pack's folder; copy it in", real.string());
  }
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (!error && size <= max_source_bytes) bytes_read_ += size;
  if (bytes_read_ > max_total_source_bytes) {
    return fail("the pack's files are past the limit of {} bytes in all", max_total_source_bytes);
  }
  note_use(file);
  return read_file(file, max_source_bytes);
}

}  // namespace fracas
