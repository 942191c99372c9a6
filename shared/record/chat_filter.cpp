#include "shared/record/chat_filter.hpp"

#include <map>

#include "shared/base/digest.hpp"
#include "shared/log/excerpt_encoder.hpp"
#include "shared/log/memory_log.hpp"
#include "shared/record/match_log.hpp"

namespace fracas {

ChatMark mark_of(Tick said_at, std::string_view name, std::string_view text) {
  return {said_at, leading_number(sha256(fmt::format("{}\n{}", name, text)))};
}

Result<std::string> copy_with_chat(const std::filesystem::path& log,
                                   std::span<const ChatMark> marks, std::size_t limit) {
  const auto original = MatchLog::open(log);
  if (!original) return fail(original.error());
  std::multimap<std::uint64_t, Tick> unused;
  for (const ChatMark& mark : marks) unused.emplace(mark.fingerprint, mark.said_at);
  const auto was_heard = [&](const logfile::Entry& entry, const logfile::ChatRow& line) {
    const ChatMark said = mark_of(entry.tick, entry.texts[line.name], entry.texts[line.text]);
    const auto mark = unused.lower_bound(said.fingerprint);
    if (mark == unused.end() || mark->first != said.fingerprint || mark->second > entry.tick)
      return false;
    unused.erase(mark);
    return true;
  };

  logfile::MemoryLog copy{original->header(), original->pack()->bytes};
  logfile::ExcerptEncoder encoder{[&](const logfile::Block& block) { copy.add(block); }, was_heard};
  for (logfile::Cursor cursor = original->cursor(); cursor.advance();) {
    encoder.add(cursor.entry());
    if (copy.size() > limit) return fail("{} has more than {} bytes", log.string(), limit);
  }
  encoder.flush();
  return std::move(copy).finish(original->index().ending);
}

}  // namespace fracas
