// What a log holds where, and what is wrong with it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/base/time.hpp"
#include "shared/log/block.hpp"

namespace fracas::logfile {

// A log of the longest match has 8,640 chapters, unless it was often interrupted.
inline constexpr std::size_t max_chapters = 1 << 18;
inline constexpr std::size_t max_flaws = 1 << 16;
inline constexpr std::size_t max_index_bytes = 8 << 20;  // holds that many of both

// So no seek simulates more than this. Writers make chapters of 10 s.
inline constexpr Ticks longest_chapter = std::chrono::minutes{1};

// A keyframe at `first`, and the steps that follow it up to `last`.
struct Chapter {
  std::uint64_t offset = 0;
  Tick first;
  Tick last;

  bool operator==(const Chapter&) const = default;
};

struct Flaw {
  enum class Type : std::uint32_t {
    damaged,   // bytes that fail their check
    torn,      // a block that was being written when the writer stopped
    gap,       // ticks that were played and not recorded
    replaced,  // ticks that were played again, after a resume from an earlier state
  };
  Type type = Type::damaged;
  std::uint64_t offset = 0;
  Tick first;
  Tick last;
  std::string cause;  // where there is more to say; it isn't stored

  bool operator==(const Flaw&) const = default;
};

[[nodiscard]] std::string_view name_of(Flaw::Type type);
[[nodiscard]] std::string describe(const Flaw& flaw);

enum class LogEnding : std::uint32_t {
  open,       // it is still being written, or was cut short
  finished,   // the match was recorded to its end
  suspended,  // the server stopped cleanly, and may carry on
  abandoned,  // it was cut short, and won't be resumed
};

struct Index {
  std::vector<Chapter> chapters;  // none begins before the last tick of the one before it
  std::vector<Flaw> flaws;
  LogEnding ending = LogEnding::open;

  bool operator==(const Index&) const = default;
  Tick first_tick() const { return chapters.front().first; }
  Tick last_tick() const { return chapters.back().last; }
  bool complete() const { return ending == LogEnding::finished || ending == LogEnding::suspended; }

  // The last chapter that begins at or before `tick`, or else the first.
  std::size_t chapter_at(Tick tick) const;

  // Takes in the next whole block of the file.
  void note(const BlockHeader& block_header, std::uint64_t offset);
};

[[nodiscard]] std::string encode_index(const Index& index);
[[nodiscard]] Block index_block(const Index& index);
[[nodiscard]] Result<Index> decode_index(const std::string& bytes);

}  // namespace fracas::logfile
