// The pack and the last match's log, fetched a chunk at a time.
#include <algorithm>
#include <cctype>
#include <cstring>
#include <utility>

#include "client/link/state.hpp"
#include "shared/base/text.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/load.hpp"

namespace fracas {
namespace {

constexpr std::chrono::milliseconds cache_interval{100};
constexpr std::size_t max_log_name_bytes = 128;

void fetch(LinkState& link, proto::Download download, std::size_t offset) {
  proto::ClientMessage message;
  message.mutable_fetch()->set_download(download);
  message.mutable_fetch()->set_offset(offset);
  send(link, message);
}

Digest digest_from(std::string_view bytes) {
  Digest digest{};
  std::memcpy(digest.data(), bytes.data(), digest.size());
  return digest;
}

void adopt_pack(LinkState& link, SharedPack pack) {
  if (pack != link.pack) link.staging = {};
  link.pack = std::move(pack);
  // The time that a download took is no gap in the snapshots.
  if (std::exchange(link.pack_download, std::nullopt)) link.channel->snapshot_at = link.now;
  link.channel->reader.emplace(link.pack, link.next_notice);
  proto::ClientMessage message;
  message.set_ready(link.pack->digest.data(), link.pack->digest.size());
  send(link, message);
}

void finish_pack(LinkState& link) {
  const Digest promised = digest_from(link.pack_download->name);
  Result<SharedPack> pack = load_pack(std::move(link.pack_download->bytes));
  if (pack && (*pack)->digest != promised) pack = fail("it is not the one that was offered");
  if (!pack) {
    end(link, {.words = fmt::format("The server's pack can't be used: {}.",
                                    printable(pack.error().message))});
    return;
  }
  link.cache.keep(*pack);
  adopt_pack(link, std::move(*pack));
}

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

void finish_log(LinkState& link) {
  link.log = DownloadedLog{link.log_download->name, std::move(link.log_download->bytes)};
  link.log_download.reset();
  link.log_requested = false;
}

}  // namespace

void take_pack_offer(LinkState& link, const proto::PackOffer& offer) {
  if (offer.digest().size() != Digest{}.size() || offer.size() == 0 ||
      offer.size() > max_pack_bytes) {
    end(link, {.words = fmt::format("The server's pack is empty, unnamed or larger than {} MiB.",
                                    max_pack_bytes >> 20)});
    return;
  }
  link.channel->reader.reset();
  link.channel->first_beat = beat_from(offer.first_beat());
  link.ballot.clear();
  const Digest digest = digest_from(offer.digest());
  SharedPack pack = link.pack && link.pack->digest == digest ? link.pack : link.cache.find(digest);
  if (pack) {
    adopt_pack(link, std::move(pack));
    return;
  }
  link.pack_download = {offer.digest(), offer.size()};
  fetch(link, proto::DOWNLOAD_PACK, 0);
}

void look_for_pack(LinkState& link) {
  if (!link.pack_download || link.now - link.cache_asked_at < cache_interval) return;
  link.cache_asked_at = link.now;
  if (SharedPack pack = link.cache.find(digest_from(link.pack_download->name))) {
    adopt_pack(link, std::move(pack));
  }
}

void take_log_offer(LinkState& link, const proto::LogOffer& offer) {
  if (!link.log_requested) return;
  if (!offer.refusal().empty()) {
    fail_log(link, visible_line(offer.refusal()));
  } else if (offer.size() == 0 || offer.size() > max_log_download_bytes) {
    fail_log(link,
             fmt::format("The log is empty or larger than {} MiB.", max_log_download_bytes >> 20));
  } else {
    link.log_download = {plain_log_name(offer.name()), offer.size()};
    fetch(link, proto::DOWNLOAD_LOG, 0);
  }
}

void fail_log(LinkState& link, std::string why) {
  if (std::exchange(link.log_requested, false)) link.log = fail(Error{std::move(why)});
  link.log_download.reset();
}

void take_chunk(LinkState& link, const proto::Chunk& chunk) {
  const bool is_pack = chunk.download() == proto::DOWNLOAD_PACK;
  std::optional<Download>& download = is_pack ? link.pack_download : link.log_download;
  if (!download) return;  // the cache was quicker
  if (chunk.offset() != download->bytes.size() ||
      chunk.data().size() > download->size - download->bytes.size()) {
    end(link, {.words = "The server sent a download out of order."});
    return;
  }
  download->bytes += chunk.data();
  if (download->bytes.size() < download->size) {
    fetch(link, is_pack ? proto::DOWNLOAD_PACK : proto::DOWNLOAD_LOG, download->bytes.size());
  } else if (!is_pack) {
    finish_log(link);
  } else if (SharedPack pack = link.cache.find(digest_from(download->name))) {
    adopt_pack(link, std::move(pack));
  } else {
    finish_pack(link);
  }
}

}  // namespace fracas
