#include "shared/base/compress.hpp"

#include <new>

#include <zstd.h>
#include <zstd_errors.h>

namespace fracas {

std::string compress(std::string_view bytes, int level) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const auto size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // nothing else can fail
  frame.resize(size);
  frame.shrink_to_fit();
  return frame;
}

Result<std::string> decompress(std::string_view frame, std::size_t limit) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) {
    return fail("the compressed data has no valid header");
  }
  if (size > limit) return fail("it unpacks to {} bytes, and the limit is {}", size, limit);
  std::string bytes(size, '\0');
  const auto written = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size());
  if (ZSTD_getErrorCode(written) == ZSTD_error_memory_allocation) throw std::bad_alloc();
  if (ZSTD_isError(written) != 0) {
    return fail("the compressed data is damaged: {}", ZSTD_getErrorName(written));
  }
  return bytes;
}

}  // namespace fracas
