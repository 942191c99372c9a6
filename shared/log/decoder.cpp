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

  template <typename Id>
  static bool within(Id id, std::size_t size) {
    return number_of(id) >= 0 && index_of(id) < size;
  }
  bool is_name(TextId id) const { return texts->has(id) && (*texts)[id].size() <= max_name_size; }
  bool operator()(SkillId id) const { return id == SkillId::none || within(id, pack.skills); }
  bool operator()(Team team) const { return within(team, Status{}.team_scores.size() + 1); }
  bool operator()(const Input& input) const { return is_name(input.name); }
  bool operator()(const Remark& remark) const {
    return is_name(remark.name) && texts->has(remark.text);
  }
  bool operator()(const Report::Party& party) const {
    return (party.kind == KindId::none || within(party.kind, pack.kinds)) && is_name(party.name);
  }
  bool operator()(const Report& report) const {
    return (*this)(report.actor) && (*this)(report.target) && (*this)(report.skill) &&
           (*this)(report.team);
  }
  bool operator()(const Status& status) const {
    return within(status.map, pack.maps) && (*this)(status.winning_team) &&
           Tick{} <= status.ended_at && status.ended_at <= latest_tick;
  }
  bool operator()(const Sighting& row) const {
    return within(row.kind, pack.kinds) && (*this)(row.skill) && (*this)(row.team) &&
           is_name(row.name);
  }
  bool operator()(const Score& row) const { return (*this)(row.team) && is_name(row.name); }
  bool operator()(const CrumblingCell& row) const {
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
    for (; old != rows.end() && old->id < key; ++old) after.push_back(foreseen(*old, elapsed));
    const bool known = old != rows.end() && old->id == key;
    const bool removed = known && table.changes_only_key();
    Row expected = known ? foreseen(*old++, elapsed) : Row{};
    expected.id = std::exchange(last_key, key);
    const Row row = table.next(expected);
    if (!sound(row)) return false;
    if (!removed) after.push_back(row);
  }
  for (; old != rows.end(); ++old) after.push_back(foreseen(*old, elapsed));
  rows = std::move(after);
  return rows.size() <= max_view_rows;
}

}  // namespace

Result<Decoder> Decoder::open(const Frame& frame, const std::string& contents, PackSize pack) {
  auto message = std::make_shared<proto::logfile::Moments>();
  if (!parse_within(contents, max_block_records, *message)) {
    return fail("it is malformed, or has more than {} records", max_block_records);
  }
  if (message->hashes_size() != (frame.last - frame.first).count() + 1 ||
      message->has_keyframe() == (frame.type == BlockType::steps) ||
      (message->has_keyframe() && frame.first != frame.last)) {
    return fail("it doesn't hold what its frame says");
  }
  Decoder decoder;
  const std::array stored{&message->inputs(),  &message->reports(),   &message->chat(),
                          &message->status(),  &message->sightings(), &message->scores(),
                          &message->crumbles()};
  for (std::size_t track = 0; track < stored.size(); ++track) {
    const auto table = TableReader::open(*stored[track]);
    if (!table) return fail(table.error());
    *decoder.tables_.all()[track] = *table;
  }
  decoder.frame_ = frame;
  decoder.pack_ = pack;
  decoder.message_ = std::move(message);
  decoder.next_ = frame.first;
  return decoder;
}

Result<> Decoder::advance(Moment& moment) {
  moment.keyframe.reset();
  if (next_ == frame_.first) {
    if (auto begun = begin_block(moment); !begun) return begun;
  }
  moment.tick = next_;
  moment.hash = message_->hashes((next_ - frame_.first).count());
  ++next_;

  const Soundness sound{pack_, &moment.texts};
  moment.inputs.resize(tables_.inputs.next_count());
  for (Input& input : moment.inputs) {
    input = tables_.inputs.next(Input{.player = last_player_});
    last_player_ = input.player;
  }
  if (!std::ranges::all_of(moment.inputs, sound) ||
      !read_rows(tables_.reports, moment.reports, sound) ||
      !read_rows(tables_.chat, moment.chat, sound)) {
    return fail("tick {} names something that isn't there, or has a name of over {} bytes",
                moment.tick.number, max_name_size);
  }
  return read_view(moment);
}

Result<> Decoder::begin_block(Moment& moment) const {
  if (message_->has_keyframe()) {
    const auto& keyframe = message_->keyframe();
    moment = {
        .keyframe = Keyframe{static_cast<Keyframe::Reason>(keyframe.reason()), keyframe.world()},
        .rules_version = keyframe.rules_version()};
  }
  std::string_view texts = message_->texts();
  for (const std::size_t size : message_->text_sizes()) {
    const auto next = static_cast<TextId>(moment.texts.size());
    if (size > texts.size() || moment.texts.intern(texts.substr(0, size)) != next) {
      return fail("its texts are malformed, too many, or one has over {} bytes", max_text_size);
    }
    texts.remove_prefix(size);
  }
  return {};
}

Result<> Decoder::read_view(Moment& moment) {
  const std::size_t views = tables_.status.next_count();
  if (views == 0 && !moment.keyframe && tables_.sightings.next_count() == 0 &&
      tables_.scores.next_count() == 0 && tables_.crumbles.next_count() == 0) {
    return {};
  }
  if (views == 1) {
    const Soundness sound{pack_, &moment.texts};
    View& view = moment.view;
    const Ticks elapsed = moment.tick - view.status.tick;
    view.status = tables_.status.next(view.status);
    if (moment.has_view() && sound(view.status) &&
        read_changes(tables_.sightings, view.sightings, elapsed, sound) &&
        read_changes(tables_.scores, view.scores, elapsed, sound) &&
        read_changes(tables_.crumbles, view.crumbles, elapsed, sound)) {
      return {};
    }
  }
  return fail("its view of tick {} is malformed or too large", moment.tick.number);
}

}  // namespace fracas::logfile
