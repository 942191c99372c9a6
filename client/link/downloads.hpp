// The pack and the last match's log, fetched a chunk at a time. An error is a sentence for the
// player.
#pragma once

#include <optional>
#include <string>

#include "client/link/server_stream.hpp"
#include "shared/base/result.hpp"
#include "shared/pack/pack.hpp"
#include "shared/wire/pack_manifest.hpp"

namespace fracas {

namespace proto {
class Chunk;
class LogOffer;
class PackOffer;
}  // namespace proto

// What needs no download. A pack goes by the digest of its manifest. Many links may share one.
class PackCache {
 public:
  virtual ~PackCache() = default;

  // Null if it isn't here. The link asks again while it downloads, as another may be quicker.
  virtual SharedPack find(const Digest& digest) = 0;
  virtual void keep(const Digest& digest, const SharedPack& pack) = 0;
  // See `PackAssembly::FindAsset`.
  virtual std::string find_asset(const Digest& /*source*/, const std::string& /*name*/) {
    return {};
  }
};

struct Transfer {
  std::size_t received = 0;
  std::size_t size = 0;
};

struct DownloadedLog {
  std::string name;  // a plain file name that ends in .fracaslog
  std::string bytes;
};

class Download {
 public:
  enum class Of { manifest, log, pack };

  // Asks for the first chunk. `offer` is the `first_room_tick` of a pack's.
  Download(Of what, ByteRange range, ServerStream& stream, std::uint64_t offer = 0);

  Transfer progress() const { return {bytes_.size(), range_.end - range_.first}; }
  // Gives all the bytes with the last chunk, and until then asks for more.
  [[nodiscard]] Result<std::optional<std::string>> take(const proto::Chunk& chunk);

 private:
  void fetch();

  Of what_;
  ByteRange range_;
  std::uint64_t offer_;
  ServerStream& stream_;
  std::string bytes_;
};

// Each step gives the offered pack once it is here, and null until then.
class PackDownload {
 public:
  PackDownload(ServerStream& stream, PackCache& cache) : stream_(stream), cache_(cache) {}

  std::optional<Transfer> progress() const;
  // Of the last offer.
  const Digest& digest() const { return digest_; }
  [[nodiscard]] Result<SharedPack> take_offer(const proto::PackOffer& offer);
  [[nodiscard]] Result<SharedPack> take_chunk(const proto::Chunk& chunk);
  [[nodiscard]] SharedPack look_in_cache(Instant now);
  void cancel() {
    download_.reset();
    assembly_.reset();
  }

 private:
  Result<SharedPack> take_part(std::string_view bytes);

  ServerStream& stream_;
  PackCache& cache_;
  Digest digest_{};
  std::uint64_t offer_ = 0;
  std::optional<Download> download_;
  std::optional<PackAssembly> assembly_;  // once the manifest has come
  Transfer of_assets_;                    // without the part that is on its way
  Instant cache_asked_at_;
};

class LogDownload {
 public:
  explicit LogDownload(ServerStream& stream) : stream_(stream) {}

  std::optional<Transfer> progress() const;
  void request();
  void take_offer(const proto::LogOffer& offer);
  [[nodiscard]] Result<> take_chunk(const proto::Chunk& chunk);
  // Ends a request, if there is one.
  void give_up(std::string why);
  std::optional<Result<DownloadedLog>> take_result() {
    return std::exchange(result_, std::nullopt);
  }

 private:
  ServerStream& stream_;
  bool requested_ = false;
  std::string name_;
  std::optional<Download> download_;
  std::optional<Result<DownloadedLog>> result_;
};

}  // namespace fracas
