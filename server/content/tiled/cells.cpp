#include "server/content/tiled/cells.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include <openssl/evp.h>
#include <zlib.h>
#include <zstd.h>

#include "shared/base/numbers.hpp"

namespace fracas::tiled {
namespace {

bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

Result<std::vector<std::uint32_t>> decode_csv(std::string_view text, std::size_t count) {
  const auto separates = [](char letter) { return letter == ',' || is_blank(letter); };
  std::vector<std::uint32_t> cells;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); (at = std::find_if_not(at, end, separates)) != end;) {
    const char* const after = std::find_if(at, end, separates);
    const auto cell = parse_number<std::uint32_t>({at, after});
    cells.push_back(cell.value_or(0));
    if (!cell) {
      return fail(R"(cell {} is "{:.20}", which is not a tile's number)", cells.size(),
                  std::string_view(at, after));
    }
    at = after;
  }
  if (cells.size() != count)
    return fail("there are {} cells, and its size calls for {}", cells.size(), count);
  return cells;
}

Result<std::vector<unsigned char>> decode_base64(std::string_view text) {
  std::vector<unsigned char> letters(text.begin(), text.end());
  std::erase_if(letters, [](unsigned char letter) { return is_blank(static_cast<char>(letter)); });
  std::vector<unsigned char> bytes(letters.size());
  const int size = EVP_DecodeBlock(bytes.data(), letters.data(), static_cast<int>(letters.size()));
  const auto padding = std::ranges::count(letters, '=');
  if (size < padding || padding > 2) return fail("its cells are not valid Base64");
  bytes.resize(static_cast<std::size_t>(size - padding));
  return bytes;
}

bool inflate_exactly(std::span<unsigned char> packed, std::span<std::byte> into) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{.next_in = packed.data(),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = reinterpret_cast<Bytef*>(into.data()),
                  .avail_out = static_cast<uInt>(into.size())};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) return false;
  const bool exact = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return exact;
}

}  // namespace

Result<std::vector<std::uint32_t>> decode_cells(std::string_view text, const Format& format,
                                                std::size_t count) {
  const auto& [encoding, compression] = format;
  if (encoding.empty() || encoding == "csv") return decode_csv(text, count);
  if (encoding != "base64") return fail(R"(the encoding "{}" is not csv or base64)", encoding);
  auto packed = decode_base64(text);
  if (!packed) return fail(packed.error());

  std::vector<std::uint32_t> cells(count);
  const std::span into = std::as_writable_bytes(std::span(cells));
  bool exact = false;
  if (compression.empty()) {
    exact = packed->size() == into.size();
    if (exact) std::memcpy(into.data(), packed->data(), into.size());
  } else if (compression == "zlib" || compression == "gzip") {
    exact = inflate_exactly(*packed, into);
  } else if (compression == "zstd") {
    exact =
        ZSTD_decompress(into.data(), into.size(), packed->data(), packed->size()) == into.size();
  } else {
    return fail(R"(the compression "{}" is not zlib, gzip or zstd)", compression);
  }
  if (!exact)
    return fail("its cells are damaged, or are not the {} that its size calls for", count);
  return cells;
}

}  // namespace fracas::tiled
