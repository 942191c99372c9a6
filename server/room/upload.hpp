// A pack or a log on its way to one client. It goes in chunks, never further ahead of the client's
// acknowledgements than a window, so that it fills no queue that play depends on.
#pragma once

#include <optional>
#include <string>

#include "shared/base/bytes.hpp"

namespace fracas {

class Upload {
 public:
  struct Pace {
    std::size_t chunk_bytes = 0;
    std::size_t window_bytes = 0;
  };
  struct Chunk {
    std::size_t offset = 0;
    std::string data;
  };

  Upload() = default;
  Upload(SharedBytes bytes, Pace pace) : bytes_(std::move(bytes)), pace_(pace) {}

  bool is_active() const { return bytes_ != nullptr; }

  // The client has the bytes before `offset`. Nothing is sent until it has said so once.
  void confirm(std::size_t offset) {
    if (bytes_ && offset <= sent_) confirmed_ = std::max(confirmed_.value_or(0), offset);
  }

  // Nothing unless the window and the budget both allow it.
  std::optional<Chunk> next_chunk(std::size_t& budget) {
    if (!confirmed_ || sent_ - *confirmed_ >= pace_.window_bytes || budget < pace_.chunk_bytes) {
      return std::nullopt;
    }
    budget -= pace_.chunk_bytes;
    Chunk chunk{sent_, bytes_->substr(sent_, pace_.chunk_bytes)};
    sent_ += chunk.data.size();
    if (sent_ == bytes_->size()) *this = {};
    return chunk;
  }

 private:
  SharedBytes bytes_;
  Pace pace_;
  std::size_t sent_ = 0;
  std::optional<std::size_t> confirmed_;
};

}  // namespace fracas
