// What the viewer shows of a log as a whole, which takes reading all of it.
#pragma once

#include <future>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "client/replay/highlights.hpp"
#include "client/scene/scene.hpp"

namespace fracas {

class MatchLog;

struct Overview {
  struct DefeatMark {
    Tick tick;
    PlayerId fallen = PlayerId::none;
    PlayerId by = PlayerId::none;
  };

  struct ChatLine {
    Tick tick;
    std::string name;  // empty for the server
    std::string text;
  };

  // All that was said up to that tick.
  [[nodiscard]] std::span<const ChatLine> chat_until(Tick tick) const;
  // Says how many of each one's defeats up to that tick were of monsters.
  [[nodiscard]] std::vector<Standing> with_monsters(std::span<const Standing> standings,
                                                    Tick tick) const;

  std::vector<DefeatMark> defeats;                 // of players, in order
  std::map<PlayerId, std::vector<Tick>> monsters;  // when each player defeated one
  std::vector<Highlight> highlights;
  std::vector<ChatLine> chat;
  std::vector<std::string> flaws;  // sentences on what is torn, damaged or missing
};

// When it is stopped, it gives what it has read so far.
[[nodiscard]] Overview read_overview(const MatchLog& log, const std::stop_token& stop = {});

// Reads on a thread of its own, so that no frame waits for a long log. The log must outlive it.
class OverviewReader {
 public:
  explicit OverviewReader(const MatchLog& log);
  OverviewReader(const OverviewReader&) = delete;
  OverviewReader& operator=(const OverviewReader&) = delete;
  ~OverviewReader() { stop_.request_stop(); }

  // Gives it once, when all is read. It never waits.
  [[nodiscard]] std::optional<Overview> take();

 private:
  std::stop_source stop_;
  std::future<Overview> reading_;
};

}  // namespace fracas
