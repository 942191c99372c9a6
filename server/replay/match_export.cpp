#include "server/replay/match_export.hpp"

#include <fmt/ranges.h>

#include "server/replay/log_list.hpp"
#include "server/story/fields.hpp"
#include "server/story/match_outline.hpp"
#include "server/story/story.hpp"
#include "server/story/use_tracker.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/base/text.hpp"

namespace fracas::replay {
namespace {

constexpr std::int64_t export_id = 0x46'52'43'58;  // "FRCX"
constexpr std::int64_t export_version = 2;
constexpr const char* if_no_export = "is no export of Fracas logs; choose another file";

// Each table is stored in the order in which it is written, so that adding a match only appends.
std::string export_schema() {
  std::string columns;
  for (const auto& [name, type] : event_fields) {
    const bool is_whole =
        type == FieldType::flag || type == FieldType::whole || type == FieldType::signed_whole;
    const char* other = type == FieldType::decimal ? "REAL" : "TEXT";
    columns += fmt::format("{} {}, ", name, is_whole ? "INTEGER" : other);
  }
  return fmt::format(R"(
CREATE TABLE matches (match INTEGER PRIMARY KEY, log TEXT, pack TEXT, map TEXT, room TEXT,
  started TEXT, release TEXT, first_tick INTEGER, ticks INTEGER, complete INTEGER, ending TEXT,
  verdict TEXT, winner TEXT, damaged INTEGER, note TEXT, positions TEXT, bytes INTEGER,
  fingerprint TEXT UNIQUE);
CREATE TABLE players (match INTEGER, entity INTEGER, name TEXT, bot INTEGER, team INTEGER,
  first_tick INTEGER, last_tick INTEGER, score INTEGER, defeats INTEGER, falls INTEGER, won INTEGER,
  PRIMARY KEY (match, entity, name, bot)) WITHOUT ROWID;
CREATE TABLE events (match INTEGER, number INTEGER, {}used_at INTEGER,
  PRIMARY KEY (match, number)) WITHOUT ROWID;
CREATE TABLE positions (match INTEGER, tick INTEGER, entity INTEGER, kind TEXT, name TEXT, x REAL,
  y REAL, hp INTEGER, PRIMARY KEY (match, tick, entity)) WITHOUT ROWID;
PRAGMA application_id = {}; PRAGMA user_version = {};)",
                     columns, export_id, export_version);
}

// A log's text may be any bytes, and readers of SQLite take it for UTF-8.
std::string as_utf8(std::string_view text) {
  const auto is_ascii = [](char byte) { return (byte & 0x80) == 0; };
  return std::ranges::all_of(text, is_ascii) ? std::string{text} : to_utf8(to_utf32(text));
}

SqlValue sql_text(std::string_view text) { return text.empty() ? SqlValue{} : as_utf8(text); }

SqlValue sql_number(auto number) { return field_value(number); }

SqlValue sql_of(const FieldValue* field) {
  const Overloaded convert{[](bool flag) { return sql_number(flag); },
                           [](const std::string& text) { return sql_text(text); },
                           [](const Pair&) { return SqlValue{}; },
                           [](auto number) { return SqlValue{number}; }};
  return field ? std::visit(convert, *field) : SqlValue{};
}

// Adds rows to one table. After a failure it adds no more.
class Inserter {
 public:
  Inserter(Database& database, std::string_view table) : database_(database), table_(table) {}

  void add(std::span<const SqlValue> row) {
    if (!added_) return;
    if (!statement_) {
      const std::vector<char> places(row.size(), '?');
      const auto sql = fmt::format("INSERT INTO {} VALUES ({})", table_, fmt::join(places, ","));
      added_ = database_.prepare(sql.c_str()).map([&](SqlStatement&& made) {
        statement_ = std::move(made);
      });
    }
    if (added_) added_ = database_.run(statement_, row);
  }
  void add(std::initializer_list<SqlValue> row) { add(std::span{row}); }

  const Result<>& result() const { return added_; }

 private:
  Database& database_;
  std::string_view table_;
  SqlStatement statement_{nullptr, nullptr};
  Result<> added_;
};

class MatchRows {
 public:
  MatchRows(Database& database, std::int64_t match, const Pack& pack, Positions positions)
      : match_(match),
        pack_(pack),
        wanted_(positions),
        uses_(pack),
        players_(database, "players"),
        events_(database, "events"),
        positions_(database, "positions") {}

  const MatchOutline& outline() const { return outline_; }
  Result<> result() const {
    return players_.result().and_then([&] { return events_.result(); }).and_then([&] {
      return positions_.result();
    });
  }

  void take(const logfile::Entry& entry) {
    for (const logfile::ChatRow& line : entry.chat) add_event(fields_of(line, entry), nullptr);
    for (const StoryEvent& event : roster_.follow(entry)) {
      const UseTracker::Use* use = uses_.follow(event);
      if (event.type == OutcomeType::impact) continue;
      add_event(fields_of(event, pack_), event.type == OutcomeType::use ? &event : use);
      if (event.actor_controller &&
          (event.type == OutcomeType::join || event.type == OutcomeType::leave)) {
        stay_of({event.actor.entity, event.actor.name, *event.actor_controller}, entry.tick);
      }
    }
    uses_.end_entry(entry);
    outline_.follow(entry);
    // A keyframe has the view of the step before it again.
    if (entry.has_view() && std::exchange(viewed_, entry.tick) != entry.tick) add_view(entry);
  }

  void add_players() {
    for (const auto& [who, stay] : stays_) {
      const auto& [entity, name, controller] = who;
      const logfile::PlayerRow& row = stay.row;
      players_.add({match_, sql_number(entity), name, sql_number(controller == Controller::bot),
                    row.team == Team::none ? SqlValue{} : sql_number(row.team),
                    sql_number(stay.first), sql_number(stay.last), sql_number(row.score),
                    sql_number(row.defeats), sql_number(row.falls), sql_number(stay.won)});
    }
  }

 private:
  using Who = std::tuple<EntityId, std::string, Controller>;
  struct Stay {
    Tick first;
    Tick last;
    logfile::PlayerRow row;
    bool won = false;
  };

  Stay& stay_of(Who who, Tick tick) {
    std::get<std::string>(who) = as_utf8(std::get<std::string>(who));
    Stay& stay = stays_.try_emplace(std::move(who), Stay{tick}).first->second;
    stay.last = tick;
    return stay;
  }

  void add_event(const Fields& fields, const Outcome* use) {
    row_.assign({match_, ++event_count_});
    for (const FieldInfo& field : event_fields)
      row_.push_back(sql_of(find_field(fields, field.name)));
    row_.push_back(use ? sql_number(use->tick) : SqlValue{});
    events_.add(row_);
  }

  void add_view(const logfile::Entry& entry) {
    add_positions(entry);
    const bool shows_result = outline_.end && !std::exchange(has_result_, true);
    for (const logfile::PlayerRow& row : entry.view.scores) {
      Stay& stay = stay_of({row.character, entry.texts[row.name], controller_of(row)}, entry.tick);
      stay.row = row;
      stay.won |= shows_result && outline_.is_winner(row);
    }
  }

  void add_positions(const logfile::Entry& entry) {
    if (wanted_ == Positions::none) return;
    for (const EntityState& entity : entry.view.entities) {
      if (wanted_ == Positions::players && entity.kind != pack_.player_kind) continue;
      positions_.add({match_, sql_number(entry.tick), sql_number(entity.id),
                      pack_[entity.kind].name, sql_text(entry.texts[entity.name]),
                      rounded(entity.position.x), rounded(entity.position.y),
                      sql_number(entity.hp)});
    }
  }

  std::int64_t match_;
  const Pack& pack_;
  Positions wanted_;
  Roster roster_;
  UseTracker uses_;
  MatchOutline outline_;
  Tick viewed_ = never;
  bool has_result_ = false;
  std::int64_t event_count_ = 0;
  std::map<Who, Stay> stays_;
  std::vector<SqlValue> row_;
  Inserter players_;
  Inserter events_;
  Inserter positions_;
};

Result<> delete_match(Database& database, std::int64_t match) {
  for (const char* table : {"matches", "players", "events", "positions"}) {
    const std::string sql = fmt::format("DELETE FROM {} WHERE match = ?", table);
    if (auto deleted = database.run(sql.c_str(), {match}); !deleted) return deleted;
  }
  return {};
}

}  // namespace

Result<Database> open_export(const std::filesystem::path& file) {
  std::error_code ignored;  // opening it tells the cause
  const std::filesystem::path whole = absolute(file, ignored);
  create_directories(whole.parent_path(), ignored);
  auto database = Database::open(whole, if_no_export);
  if (!database) return database;
  std::array<std::int64_t, 3> marks{};
  const auto ready = database->transact([&]() -> Result<> {
    auto read = database->run(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
        "FROM pragma_application_id, pragma_user_version",
        {}, [&](const SqlRow& row) { marks = {row.number(0), row.number(1), row.number(2)}; });
    if (!read) return read;
    const auto [id, version, tables] = marks;
    if (id == 0 && tables == 0) return database->run_script(export_schema().c_str());
    if (id != export_id) return fail("{} {}", file.string(), if_no_export);
    if (version == export_version) return {};
    return fail("{} was exported by another release; export to a new file", file.string());
  });
  if (!ready) return fail(ready.error());
  return database;
}

Result<ExportedMatch> export_match(Database& database, std::int64_t match, const MatchLog& log,
                                   const LogSource& source, Positions positions) {
  if (const auto deleted = delete_match(database, match); !deleted) return fail(deleted.error());
  MatchRows rows{database, match, *log.pack(), positions};
  auto cursor = log.cursor();
  while (rows.result() && cursor.advance()) rows.take(cursor.entry());
  rows.add_players();
  if (!rows.result()) return fail(rows.result().error());

  const auto& [end, ending, was_cut_off] = rows.outline();
  ExportedMatch exported{log.flaws(cursor), was_cut_off};
  const logfile::Header& header = log.header();
  Inserter matches{database, "matches"};
  matches.add({match, sql_text(source.path.string()), sql_text(header.pack), sql_text(header.map),
               sql_text(header.room),
               utc_text(std::chrono::floor<std::chrono::seconds>(header.started)),
               sql_text(header.release), sql_number(log.index().first_tick()),
               sql_number(log.index().last_tick()), sql_number(log.index().complete()),
               sql_text(ending ? name_of(*ending) : ""), sql_text(end ? name_of(end->verdict) : ""),
               sql_text(end ? winner_of(*end, *log.pack()) : ""),
               sql_number(has_damage(exported.flaws)), sql_text(was_cut_off ? cut_off_notice : ""),
               sql_text(positions_words.at(index_of(positions))), sql_number(source.bytes),
               to_hex(source.fingerprint)});
  if (!matches.result()) return fail(matches.result().error());
  return exported;
}

}  // namespace fracas::replay
