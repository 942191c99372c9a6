#include "shared/log/decoder.hpp"

#include <algorithm>

#include "proto/events.pb.h"
#include "shared/pack/census.hpp"

namespace fracas::logfile {
namespace {

// Whether the numbers in a row stand for something. An input's may be anything but its name.
struct Soundness {
  PackSize pack;
  const Texts* texts;

  bool is_name(TextId id) const { return texts->has(id) && (*texts)[id].size() <= max_name_size; }
  bool operator()(const EventRow& input) const { return is_name(input.name); }
  bool operator()(const ChatRow& line) const { return is_name(line.name) && texts->has(line.text); }
  bool operator()(const OutcomeRow::Party& party) const {
    return (party.kind == KindId::none || pack.has(party.kind)) && is_name(party.name);
  }
  bool operator()(const OutcomeRow& report) const {
    return (*this)(report.actor) && (*this)(report.target) && pack.has(report.skill) &&
           PackSize::has(report.team) && pack.has(report.banner);
  }
  bool operator()(const MatchRow& status) const {
    return pack.has(status.map) && PackSize::has(status.winning_team) &&
           Tick{} <= status.ended_at && status.ended_at <= latest_tick;
  }
  bool operator()(const EntityState& row) const { return pack.has(row) && is_name(row.name); }
  bool operator()(const PlayerRow& row) const {
    return PackSize::has(row.team) && is_name(row.name);
  }
  bool operator()(const VariableRow& row) const {
    return PackSize::has(row.team) && is_name(row.name);
  }
  bool operator()(const CrumbleRow& row) const {
    constexpr std::int32_t reach = 1 << 20;
    return Tick{} <= row.falls_at && row.falls_at <= never && -reach < row.column &&
           row.column < reach && -reach < row.row && row.row < reach;
  }
};

template <typename Row>
bool read_rows(TableReader& table, std::vector<Row>& rows, const Soundness& sound) {
  rows.resize(table.next_count());
  for (Row& row : rows) row = table.next(Row{});
  return std::ranges::all_of(rows, sound);
}

template <typename Row>
bool read_changes(TableReader& table, std::vector<Row>& rows, Ticks elapsed,
                  const Soundness& sound) {
  using Key = decltype(Row::id);
  const std::size_t count = table.next_count();
  std::vector<Row> after;
  after.reserve(rows.size() + count);
  auto old = rows.begin();
  Key last_key{};
  for (std::size_t done = 0; done < count; ++done) {
    const Key key{static_cast<std::uint32_t>(last_key) + table.key_difference()};
    if (key <= last_key) return false;
    for (; old != rows.end() && old->id < key; ++old) after.push_back(extrapolated(*old, elapsed));
    const bool known = old != rows.end() && old->id == key;
    const bool removed = known && table.changes_only_key();
    Row expected = known ? extrapolated(*old++, elapsed) : Row{};
    expected.id = std::exchange(last_key, key);
    const Row row = table.next(expected);
    if (!sound(row)) return false;
    if (!removed) after.push_back(row);
  }
  for (; old != rows.end(); ++old) after.push_back(extrapolated(*old, elapsed));
  rows = std::move(after);
  return rows.size() <= max_view_rows;
}

ViewLayout layout_of(const proto::logfile::Keyframe& keyframe) {
  if (!keyframe.has_entity_fields()) return first_layout;
  return {std::min<std::size_t>(keyframe.entity_fields(), ViewLayout{}.fields),
          std::min<std::size_t>(keyframe.entity_flags(), ViewLayout{}.flags)};
}

}  // namespace

Result<Decoder> Decoder::open(const BlockHeader& block_header, const std::string& contents,
                              PackSize pack) {
  auto message = std::make_shared<proto::logfile::Entries>();
  if (!parse_within(contents, max_block_records, *message)) {
    return fail("it is malformed, or has more than {} records", max_block_records);
  }
  if (message->hashes_size() != (block_header.last - block_header.first).count() + 1 ||
      message->has_keyframe() == (block_header.type == BlockType::steps) ||
      (message->has_keyframe() && block_header.first != block_header.last)) {
    return fail("it doesn't hold what its block header says");
  }
  Decoder decoder;
  const std::array stored{&message->inputs(),   &message->reports(),  &message->chat(),
                          &message->status(),   &message->entities(), &message->scores(),
                          &message->crumbles(), &message->variables()};
  for (std::size_t track = 0; track < stored.size(); ++track) {
    const auto table = TableReader::open(*stored[track]);
    if (!table) return fail(table.error());
    *decoder.tables_.all()[track] = *table;
  }
  decoder.block_header_ = block_header;
  decoder.pack_ = pack;
  decoder.message_ = std::move(message);
  decoder.next_ = block_header.first;
  return decoder;
}

Result<> Decoder::advance(Entry& entry) {
  entry.keyframe.reset();
  if (next_ == block_header_.first) {
    if (auto begun = begin_block(entry); !begun) return begun;
  }
  entry.tick = next_;
  entry.hash = message_->hashes((next_ - block_header_.first).count());
  ++next_;

  const Soundness sound{pack_, &entry.texts};
  entry.inputs.resize(tables_.inputs.next_count());
  for (EventRow& input : entry.inputs) {
    input = tables_.inputs.next(EventRow{.player = last_player_});
    last_player_ = input.player;
  }
  if (!std::ranges::all_of(entry.inputs, sound) ||
      !read_rows(tables_.reports, entry.reports, sound) ||
      !read_rows(tables_.chat, entry.chat, sound)) {
    return fail("tick {} names something that isn't there, or has a name of over {} bytes",
                entry.tick.number, max_name_size);
  }
  return read_view(entry);
}

Result<> Decoder::begin_block(Entry& entry) const {
  if (message_->has_keyframe()) {
    const auto& keyframe = message_->keyframe();
    entry = {
        .keyframe = Keyframe{static_cast<Keyframe::Reason>(keyframe.reason()), keyframe.world()},
        .rules_version = keyframe.rules_version(),
        .layout = layout_of(keyframe)};
  }
  std::string_view texts = message_->texts();
  for (const std::size_t size : message_->text_sizes()) {
    const auto next = static_cast<TextId>(entry.texts.size());
    if (size > texts.size() || entry.texts.intern(texts.substr(0, size)) != next) {
      return fail("its texts are malformed, too many, or one has over {} bytes", max_text_size);
    }
    texts.remove_prefix(size);
  }
  return {};
}

Result<> Decoder::read_view(Entry& entry) {
  const std::size_t views = tables_.status.next_count();
  if (views == 0 && !entry.keyframe && tables_.entities.next_count() == 0 &&
      tables_.scores.next_count() == 0 && tables_.crumbles.next_count() == 0 &&
      tables_.variables.next_count() == 0) {
    return {};
  }
  if (views == 1) {
    const Soundness sound{pack_, &entry.texts};
    View& view = entry.view;
    const Ticks elapsed = entry.tick - view.status.tick;
    view.status = tables_.status.next(view.status);
    if (entry.has_view() && sound(view.status) &&
        read_changes(tables_.entities, view.entities, elapsed, sound) &&
        read_changes(tables_.scores, view.scores, elapsed, sound) &&
        read_changes(tables_.crumbles, view.crumbles, elapsed, sound) &&
        read_changes(tables_.variables, view.variables, elapsed, sound)) {
      return {};
    }
  }
  return fail("its view of tick {} is malformed or too large", entry.tick.number);
}

}  // namespace fracas::logfile
