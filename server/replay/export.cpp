// `export`: logs into SQLite, each only once.
#include <nlohmann/json.hpp>

#include "server/replay/log_list.hpp"
#include "server/replay/match_export.hpp"
#include "server/replay/terminal.hpp"
#include "server/story/match_outline.hpp"

namespace fracas::replay {
namespace {

class Exporter {
 public:
  Exporter(Database& database, Positions positions) : database_(database), positions_(positions) {}

  // It fails only if the database does.
  Result<> add(const std::filesystem::path& path) {
    // Telling a known log takes no more than its index.
    auto reader = logfile::Reader::open(path);
    if (!reader) return pass_over(path, reader.error());
    std::error_code ignored;
    const LogSource source{absolute(path, ignored).lexically_normal(), reader->fingerprint(),
                           reader->file().size()};
    const auto known = look_for(source);
    if (!known) return fail(known.error());
    if (known->is_there && !known->has_less) {
      ++unchanged_;
      return {};
    }
    const auto log = MatchLog::open(path);
    if (!log) return pass_over(path, log.error());
    latest_pack_ = log->pack();
    return export_match(database_, known->match, *log, source, known->positions)
        .map([&](const ExportedMatch& exported) {
          ++(known->is_there ? updated_ : added_);
          damaged_.add_flaws(path, exported.flaws);
          lacks_endings_ |= exported.was_cut_off_with_a_verdict;
        });
  }

  Check report(const Arguments& arguments) const {
    if (lacks_endings_) warn(cut_off_notice);
    if (arguments.json) {
      print_json({{"output", arguments.output.string()},
                  {"added", added_},
                  {"updated", updated_},
                  {"unchanged", unchanged_},
                  {"damaged", damaged_.paths()}});
    } else {
      print_line(fmt::format("Wrote {}: {} added, {} updated, {} there already, {} damaged.",
                             arguments.output.string(), added_, updated_, unchanged_,
                             damaged_.paths().size()));
    }
    return damaged_.paths().empty() ? Check::passed : Check::failed;
  }

 private:
  struct Known {
    std::int64_t match = 0;
    Positions positions = Positions::none;  // the more of what it has and what is asked for
    bool is_there = false;
    bool has_less = false;  // than the log can give
  };

  Result<Known> look_for(const LogSource& source) {
    Known known{.positions = positions_};
    const auto take_free_number = [&](const SqlRow& row) { known.match = row.number(0) + 1; };
    const auto take_known = [&](const SqlRow& row) {
      const auto stored = static_cast<Positions>(std::ranges::find(positions_words, row.text(3)) -
                                                 positions_words.begin());
      const auto growth = static_cast<std::int64_t>(source.bytes) - row.number(1);
      // A damaged log may have been restored since. A shorter one is an earlier copy.
      known = {row.number(0), stored > Positions::all ? positions_ : std::max(stored, positions_),
               true, growth > 0 || (growth == 0 && (row.number(2) != 0 || stored < positions_))};
    };
    return database_.run("SELECT max(match) FROM matches", {}, take_free_number)
        .and_then([&] {
          return database_.run(
              "SELECT match, bytes, damaged, positions FROM matches WHERE fingerprint = ?",
              {to_hex(source.fingerprint)}, take_known);
        })
        .map([&] { return known; });
  }

  Result<> pass_over(const std::filesystem::path& path, const Error& error) {
    damaged_.add_unreadable(path, error);
    return {};
  }

  Database& database_;
  Positions positions_;
  SharedPack latest_pack_;  // while it is held, the next log need not load it again
  std::size_t added_ = 0;
  std::size_t updated_ = 0;
  std::size_t unchanged_ = 0;
  DamagedLogs damaged_;
  bool lacks_endings_ = false;
};

}  // namespace

Result<Check> export_logs(const Arguments& arguments) {
  const auto logs = list_logs(arguments.logs);
  if (!logs) return fail(logs.error());
  auto database = open_export(arguments.output);
  if (!database) return fail(database.error());
  Exporter exporter{*database, arguments.positions};
  {
    Progress progress{logs->size()};
    for (std::size_t done = 0; done < logs->size(); progress.reach(++done)) {
      // Whenever it is stopped, each match is there whole or not at all.
      const auto added = database->transact([&] { return exporter.add((*logs)[done]); });
      if (!added) return fail(added.error());
    }
  }
  return exporter.report(arguments);
}

}  // namespace fracas::replay
