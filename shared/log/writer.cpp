#include "shared/log/writer.hpp"

#include "shared/platform/files.hpp"

namespace fracas::logfile {

Writer::Writer(std::filesystem::path path, File file, Index index)
    : path_(std::move(path)),
      file_(std::make_shared<File>(std::move(file))),
      size_before_(file_->size()),
      index_(std::move(index)) {}

Result<Writer> Writer::create(const std::filesystem::path& path, const Header& header,
                              std::string_view pack) {
  auto draft = FileDraft::begin(path);
  if (!draft) return cannot_write(path, draft.error());
  Writer writer{path, draft->take_file(), {}};
  writer.draft_ = std::move(*draft);
  auto written = writer.file_->append(encode_signature());
  if (!written) return cannot_write(path, written.error());
  written = writer.write({.type = BlockType::header, .bytes = encode_header(header)});
  if (written) written = writer.write({.type = BlockType::pack, .bytes = std::string{pack}});
  if (!written) return fail(written.error());
  return writer;
}

Result<Writer> Writer::reopen(const std::filesystem::path& path, Index index) {
  auto file = File::open(path, File::Use::append);
  if (!file) return cannot_write(path, file.error());
  return Writer{path, std::move(*file), std::move(index)};
}

Result<> Writer::write(const Block& block) {
  const std::string stored = encode_block(block);
  if (std::max(block.bytes.size(), stored.size() - block_header_size) >
      max_block_bytes(block.type)) {
    return cannot_write(path_, {fmt::format("a block has {} bytes, and the limit is {}",
                                            block.bytes.size(), max_block_bytes(block.type))});
  }
  const BlockHeader block_header{.type = block.type, .first = block.first, .last = block.last};
  const std::uint64_t offset = file_->size();
  if (const auto written = file_->append(stored); !written) {
    if (file_->size() > offset) {
      index_.flaws.push_back({Flaw::Type::torn, offset, block_header.first, block_header.last});
    }
    return cannot_write(path_, written.error());
  }
  index_.note(block_header, offset);
  return {};
}

Result<bool> Writer::restore_if_deleted() {
  std::error_code error;
  if (draft_ || exists(path_, error) || error) return false;
  auto draft = FileDraft::begin(path_);
  if (!draft) return cannot_write(path_, draft.error());
  File copy = draft->take_file();
  while (copy.size() < file_->size()) {
    const std::string bytes = file_->read(copy.size(), 1 << 20).value_or("");
    if (bytes.empty()) return cannot_write(path_, {"it was deleted, and can't be read any more"});
    if (const auto copied = copy.append(bytes); !copied) return cannot_write(path_, copied.error());
  }
  file_ = std::make_shared<File>(std::move(copy));
  draft_ = std::move(*draft);
  return publish().map([] { return true; });
}

Result<> Writer::publish() {
  if (!draft_) return {};
  if (const auto published = draft_->publish(); !published) {
    return cannot_write(path_, published.error());
  }
  draft_.reset();
  return {};
}

Result<> Writer::close(LogEnding ending) {
  if (index_.chapters.empty()) return cannot_write(path_, {"it would hold no keyframe"});
  index_.ending = ending;
  const std::uint64_t offset = file_->size();
  if (auto written = write(index_block(index_)); !written) return written;
  const auto written = file_->append(encode_end(offset));
  if (!written) return cannot_write(path_, written.error());
  return {};
}

void remove_abandoned_drafts(const std::filesystem::path& folder) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry{folder, error}, end; !error && entry != end;
       entry.increment(error)) {
    const std::filesystem::path& path = entry->path();
    if (path.extension() != draft_extension || path.stem().stem().extension() != extension)
      continue;
    // An empty one may be that of a writer which is about to lock it.
    const auto file = File::open(path, File::Use::read);
    std::error_code ignored;
    if (file && file->size() > 0 && !file->has_writer()) std::filesystem::remove(path, ignored);
  }
}

}  // namespace fracas::logfile
