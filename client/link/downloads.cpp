#include "client/link/downloads.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>

#include "proto/wire.pb.h"
#include "shared/base/text.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/load.hpp"
#include "shared/wire/limits.hpp"
#include "shared/wire/names.hpp"

namespace fracas {
namespace {

static_assert(index_of(Download::Of::log) == proto::DOWNLOAD_LOG &&
              index_of(Download::Of::pack) == proto::DOWNLOAD_PACK);

constexpr std::chrono::milliseconds cache_interval{100};
constexpr std::size_t max_log_name_bytes = 128;

// The server chooses it, so it must not be a path.
std::string plain_log_name(std::string_view offered) {
  constexpr std::string_view extension = ".fracaslog";
  if (offered.ends_with(extension)) offered.remove_suffix(extension.size());
  std::string name(offered.substr(0, max_log_name_bytes));
  std::ranges::replace_if(
      name, [](unsigned char letter) { return letter >= 128 || std::isalnum(letter) == 0; }, '-');
  name.erase(0, name.find_first_not_of('-'));
  return fmt::format("{}{}", name.empty() ? "match" : name, extension);
}

}  // namespace

Download::Download(Of what, ByteRange range, ServerStream& stream, std::uint64_t offer)
    : what_(what), range_(range), offer_(offer), stream_(stream) {
  fetch();
}

void Download::fetch() {
  proto::ClientMessage message;
  proto::Fetch& fetch = *message.mutable_fetch();
  fetch.set_download(static_cast<proto::Download>(what_));
  fetch.set_offset(range_.first + bytes_.size());
  fetch.set_end(range_.end);
  fetch.set_first_room_tick(offer_);
  stream_.send(message);
}

Result<std::optional<std::string>> Download::take(const proto::Chunk& chunk) {
  const std::size_t offset = range_.first + bytes_.size();
  if (chunk.download() != static_cast<proto::Download>(what_) || chunk.offset() != offset ||
      chunk.data().size() > range_.end - offset) {
    return fail("The server sent a download out of order.");
  }
  bytes_ += chunk.data();
  if (range_.first + bytes_.size() == range_.end) return std::move(bytes_);
  fetch();
  return std::nullopt;
}

std::optional<Transfer> PackDownload::progress() const {
  if (!download_) return std::nullopt;
  if (!assembly_) return download_->progress();
  return Transfer{of_assets_.received + download_->progress().received, of_assets_.size};
}

Result<SharedPack> PackDownload::take_offer(const proto::PackOffer& offer) {
  if (offer.digest().size() != digest_.size() || offer.size() == 0 ||
      offer.size() > max_pack_bytes) {
    return fail("The server's pack is empty, unnamed or larger than {} MiB.", max_pack_bytes >> 20);
  }
  std::memcpy(digest_.data(), offer.digest().data(), digest_.size());
  cancel();
  offer_ = offer.first_room_tick();
  SharedPack pack = cache_.find(digest_);
  if (!pack) download_.emplace(Download::Of::manifest, ByteRange{0, offer.size()}, stream_, offer_);
  return pack;
}

Result<SharedPack> PackDownload::take_chunk(const proto::Chunk& chunk) {
  if (!download_) return nullptr;  // the cache was quicker
  auto bytes = download_->take(chunk);
  if (!bytes) return fail(bytes.error());
  if (!*bytes) return nullptr;
  if (SharedPack pack = cache_.find(digest_)) return pack;
  Result<SharedPack> pack = take_part(**bytes);
  if (!pack) return fail("The server's pack can't be used: {}.", printable(pack.error().message));
  if (*pack) cache_.keep(digest_, *pack);
  return pack;
}

// The manifest, or the assets that were asked for last.
Result<SharedPack> PackDownload::take_part(std::string_view bytes) {
  if (assembly_) {
    if (const auto taken = assembly_->take(bytes); !taken) return fail(taken.error());
    of_assets_.received += bytes.size();
  } else {
    if (sha256(bytes) != digest_) return fail("it is not the one that was offered");
    auto opened = PackAssembly::open(bytes, std::bind_front(&PackCache::find_asset, &cache_));
    if (!opened) return fail(opened.error());
    of_assets_ = {0, opened->bytes_lacking()};
    assembly_ = std::move(*opened);
  }
  const std::optional<ByteRange> wanted = assembly_->wanted();
  if (!wanted) return load_pack(assembly_->finish());
  download_.emplace(Download::Of::pack, *wanted, stream_, offer_);
  return nullptr;
}

SharedPack PackDownload::look_in_cache(Instant now) {
  if (!download_ || now - cache_asked_at_ < cache_interval) return nullptr;
  cache_asked_at_ = now;
  return cache_.find(digest_);
}

std::optional<Transfer> LogDownload::progress() const {
  return download_ ? std::optional{download_->progress()} : std::nullopt;
}

void LogDownload::request() {
  if (std::exchange(requested_, true)) return;
  if (!stream_.is_open()) give_up("The connection is down.");
  proto::ClientMessage message;
  message.mutable_request()->set_log(true);
  stream_.send(message);
}

void LogDownload::take_offer(const proto::LogOffer& offer) {
  if (!requested_) return;
  if (!offer.refusal().empty()) {
    give_up(visible_line(offer.refusal()));
  } else if (offer.size() == 0 || offer.size() > max_log_download_bytes) {
    give_up(fmt::format("The log is empty or larger than {} MiB.", max_log_download_bytes >> 20));
  } else {
    name_ = plain_log_name(offer.name());
    download_.emplace(Download::Of::log, ByteRange{0, offer.size()}, stream_);
  }
}

Result<> LogDownload::take_chunk(const proto::Chunk& chunk) {
  if (!download_) return {};
  return download_->take(chunk).map([&](std::optional<std::string> bytes) {
    if (!bytes) return;
    result_ = DownloadedLog{name_, std::move(*bytes)};
    download_.reset();
    requested_ = false;
  });
}

void LogDownload::give_up(std::string why) {
  if (std::exchange(requested_, false)) result_ = fail(Error{std::move(why)});
  download_.reset();
}

}  // namespace fracas
