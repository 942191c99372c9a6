#include "shared/platform/files.hpp"

namespace fracas {

Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit) {
  const auto file = File::open(path, File::Use::read);
  if (file && file->size() > limit) {
    return fail("{} has {} bytes, and the limit is {}", path.string(), file->size(), limit);
  }
  auto bytes = file.and_then([&](const File& opened) { return opened.read(0, limit); });
  if (!bytes) return cannot_read(path, bytes.error());
  return bytes;
}

Result<> write_file(const std::filesystem::path& path, std::string_view bytes, Readers readers) {
  auto draft = FileDraft::begin(path, readers);
  if (!draft) return cannot_write(path, draft.error());
  File file = draft->take_file();
  const auto written = file.append(bytes).and_then([&] { return file.sync(); }).and_then([&] {
    return draft->publish();
  });
  if (!written) return cannot_write(path, written.error());
  sync_folder(draft->target().parent_path());
  return {};
}

Result<> check_writable(const std::filesystem::path& folder, std::size_t size) {
  const auto written =
      FileDraft::begin(folder / "trial", Readers::owner).and_then([&](FileDraft draft) {
        return draft.take_file().append(std::string(size, '\0'));
      });
  if (!written) return fail("can't write in {}: {}", folder.string(), written.error().message);
  return {};
}

tl::unexpected<Error> cannot_read(const std::filesystem::path& path, const Error& cause) {
  return fail("can't read {}: {}", path.string(), cause.message);
}

tl::unexpected<Error> cannot_write(const std::filesystem::path& path, const Error& cause) {
  return fail("can't write {}: {}", path.string(), cause.message);
}

}  // namespace fracas
