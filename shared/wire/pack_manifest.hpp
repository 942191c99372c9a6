// A pack on its way to a client: first a manifest, and then only the assets that the client lacks.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/pack/pack.hpp"

namespace fracas {

// A `proto::PackManifest`, compressed. Its digest stands for the pack in an offer.
struct Manifest {
  std::string bytes;
  Digest digest{};
};

[[nodiscard]] Manifest manifest_of(const Pack& pack);

struct ByteRange {
  std::size_t first = 0;
  std::size_t end = 0;

  bool operator==(const ByteRange&) const = default;
};

// Puts a pack together from its manifest, the assets that are here, and those that are fetched.
class PackAssembly {
 public:
  // The image or sound of the file with that digest, under that name, as a serialised `Pack` that
  // has nothing else. Empty if there is no such file here.
  using FindAsset = std::function<std::string(const Digest& source, const std::string& name)>;

  // Any bytes are safe.
  [[nodiscard]] static Result<PackAssembly> open(std::string_view manifest, const FindAsset& find);

  // The next part of the server's pack to fetch. None when all is here.
  [[nodiscard]] std::optional<ByteRange> wanted() const;
  [[nodiscard]] std::size_t bytes_lacking() const;
  // The bytes of `wanted`.
  [[nodiscard]] Result<> take(std::string_view bytes);
  // For `load_pack`. It shows and plays as the server's does, but may be compressed otherwise.
  [[nodiscard]] std::string finish() const;

 private:
  struct Gap {
    std::size_t piece = 0;
    ByteRange range;
    Digest digest{};
  };

  std::vector<std::string> pieces_;
  std::deque<Gap> gaps_;  // the pieces that are still empty
};

}  // namespace fracas
