#include "shared/base/files.hpp"

#include <cstdio>
#include <memory>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace fracas {

Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) return cannot_read(path, {error.message()});
  if (size > limit) return fail("{} has {} bytes, and the limit is {}", path.string(), size, limit);

  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(path.c_str(), "rbe"),
                                                             std::fclose};
  std::string bytes(size, '\0');
  if (file) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) return cannot_read(path, {last_system_error()});
  return bytes;
}

Result<> write_file(const std::filesystem::path& path, std::string_view bytes, Readers readers) {
  auto draft = FileDraft::begin(path, readers);
  if (!draft) return cannot_write(path, draft.error());
  const Descriptor file = draft->take_file();
  const auto written = file.write_all(bytes).and_then([&]() -> Result<> {
    if (fsync(file.number()) != 0) return fail({last_system_error()});
    return draft->publish();
  });
  if (!written) return cannot_write(path, written.error());
  sync_folder(draft->target().parent_path());
  return {};
}

Result<> check_writable(const std::filesystem::path& folder, std::size_t size) {
  const std::string sample(size, '\0');
  std::string_view bytes = sample;
  const auto written =
      FileDraft::begin(folder / "trial", Readers::owner).and_then([&](FileDraft draft) {
        return draft.take_file().write_all(bytes);
      });
  if (!written) return fail("can't write in {}: {}", folder.string(), written.error().message);
  return {};
}

void sync_folder(const std::filesystem::path& folder) {
  const Descriptor opened{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  if (opened) fsync(opened.number());
}

tl::unexpected<Error> cannot_read(const std::filesystem::path& path, const Error& cause) {
  return fail("can't read {}: {}", path.string(), cause.message);
}

tl::unexpected<Error> cannot_write(const std::filesystem::path& path, const Error& cause) {
  return fail("can't write {}: {}", path.string(), cause.message);
}

}  // namespace fracas
