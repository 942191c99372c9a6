// `cut`: a part of a log as a new one.
#include "server/replay/commands.hpp"
#include "server/replay/terminal.hpp"
#include "shared/record/excerpt.hpp"
#include "shared/record/match_log.hpp"

namespace fracas::replay {

Result<Check> cut_log(const Arguments& arguments) {
  constexpr std::size_t steps = 1000;
  const auto excerpt = MatchLog::open(arguments.log).and_then([&](const MatchLog& log) {
    Progress progress{steps};
    return write_excerpt(log, {arguments.from, arguments.to}, arguments.output, [&](double share) {
      progress.reach(static_cast<std::size_t>(share * steps));
      return true;
    });
  });
  if (!excerpt) return fail(excerpt.error());
  for (const std::string& warning : excerpt->warnings) warn(warning);
  return announce(arguments, excerpt->ticks.first, excerpt->ticks.last);
}

}  // namespace fracas::replay
