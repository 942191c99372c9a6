// The pack and the last match's log, fetched a chunk at a time. An error is a sentence for the
// player.
#pragma once

#include <optional>
#include <string>

#include "client/link/server_stream.hpp"
#include "shared/base/result.hpp"
#include "shared/pack/pack.hpp"

namespace fracas {

namespace proto {
class Chunk;
class LogOffer;
class PackOffer;
}  // namespace proto

// Packs that need no download. Many links may share one.
class PackCache {
 public:
  virtual ~PackCache() = default;

  // Null if it isn't here. The link asks again while it downloads, as another may be quicker.
  virtual SharedPack find(const Digest& digest) = 0;
  virtual void keep(const SharedPack& pack) = 0;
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
  enum class Of { pack, log };

  // Asks for the first chunk.
  Download(Of what, std::size_t size, ServerStream& stream);

  Transfer progress() const { return {bytes_.size(), size_}; }
  // Gives all the bytes with the last chunk, and until then asks for more.
  [[nodiscard]] Result<std::optional<std::string>> take(const proto::Chunk& chunk);

 private:
  void fetch();

  Of what_;
  std::size_t size_;
  ServerStream& stream_;
  std::string bytes_;
};

// Each step gives the offered pack once it is here, and null until then.
class PackDownload {
 public:
  PackDownload(ServerStream& stream, PackCache& cache) : stream_(stream), cache_(cache) {}

  std::optional<Transfer> progress() const;
  [[nodiscard]] Result<SharedPack> take_offer(const proto::PackOffer& offer,
                                              const SharedPack& in_use);
  [[nodiscard]] Result<SharedPack> take_chunk(const proto::Chunk& chunk);
  [[nodiscard]] SharedPack look_in_cache(Instant now);
  void cancel() { download_.reset(); }

 private:
  ServerStream& stream_;
  PackCache& cache_;
  Digest digest_{};
  std::optional<Download> download_;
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
