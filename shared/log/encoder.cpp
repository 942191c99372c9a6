#include "shared/log/encoder.hpp"

#include "proto/events.pb.h"

namespace fracas::logfile {
namespace {

// A crowded block is ended early, which keeps it far below the limit on its size.
constexpr std::size_t enough_rows = 1 << 16;

template <typename Row>
void add_changes(TableWriter& table, const std::vector<Row>& before, const std::vector<Row>& after,
                 Ticks elapsed) {
  decltype(Row::id) key{};
  const auto add = [&](const Row& row, Row expected) {
    expected.id = std::exchange(key, row.id);
    table.add(row, expected);
  };
  auto old = before.begin();
  for (const Row& row : after) {
    for (; old != before.end() && old->id < row.id; ++old) add(*old, *old);
    if (old == before.end() || old->id != row.id) {
      add(row, Row{});
    } else if (const Row expected = extrapolated(*old++, elapsed); row != expected) {
      add(row, expected);
    }
  }
  for (; old != before.end(); ++old) add(*old, *old);
}

}  // namespace

void Encoder::add(const Entry& entry) {
  if (entry.keyframe) {
    flush();
    texts_known_ = 1;
    view_ = {};
  }
  last_ = entry.tick;
  hashes_.push_back(entry.hash);
  add_texts(entry.texts);
  for (const EventRow& input : entry.inputs) {
    tables_.inputs.add(input, EventRow{.player = std::exchange(last_player_, input.player)});
  }
  for (const OutcomeRow& report : entry.reports) tables_.reports.add(report, OutcomeRow{});
  for (const ChatRow& line : entry.chat) tables_.chat.add(line, ChatRow{});
  if (entry.has_view()) add_view(entry.view);

  std::size_t rows = 0;
  for (TableWriter* table : tables_.all()) {
    table->end_tick();
    rows += table->size();
  }
  if (entry.keyframe) {
    emit(&entry);
  } else if (hashes_.size() >= ticks_per_block || rows >= enough_rows) {
    flush();
  }
}

void Encoder::flush() {
  if (!hashes_.empty()) emit(nullptr);
}

void Encoder::add_texts(const Texts& texts) {
  for (; texts_known_ < texts.size(); ++texts_known_) {
    const std::string& text = texts[static_cast<TextId>(texts_known_)];
    texts_ += text;
    text_sizes_.push_back(static_cast<std::uint32_t>(text.size()));
  }
}

void Encoder::add_view(const View& view) {
  const Ticks elapsed = view.status.tick - view_.status.tick;
  tables_.status.add(view.status, view_.status);
  add_changes(tables_.entities, view_.entities, view.entities, elapsed);
  add_changes(tables_.scores, view_.scores, view.scores, elapsed);
  add_changes(tables_.crumbles, view_.crumbles, view.crumbles, elapsed);
  add_changes(tables_.variables, view_.variables, view.variables, elapsed);
  view_ = view;
}

void Encoder::emit(const Entry* keyframe) {
  Block block{.first = last_ - Ticks{static_cast<std::int32_t>(hashes_.size()) - 1}, .last = last_};
  proto::logfile::Entries message;
  if (keyframe) {
    block.type = keyframe->keyframe->opens_segment() ? BlockType::segment : BlockType::keyframe;
    auto& stored = *message.mutable_keyframe();
    stored.set_reason(static_cast<proto::logfile::Keyframe::Reason>(keyframe->keyframe->reason));
    stored.set_rules_version(keyframe->rules_version);
    stored.set_entity_fields(static_cast<std::uint32_t>(keyframe->layout.fields));
    stored.set_entity_flags(static_cast<std::uint32_t>(keyframe->layout.flags));
    stored.set_world(keyframe->keyframe->world);
  }
  message.mutable_hashes()->Add(hashes_.begin(), hashes_.end());
  message.mutable_text_sizes()->Add(text_sizes_.begin(), text_sizes_.end());
  message.set_texts(std::exchange(texts_, {}));
  tables_.inputs.move_into(*message.mutable_inputs());
  tables_.reports.move_into(*message.mutable_reports());
  tables_.chat.move_into(*message.mutable_chat());
  tables_.status.move_into(*message.mutable_status());
  tables_.entities.move_into(*message.mutable_entities());
  tables_.scores.move_into(*message.mutable_scores());
  tables_.crumbles.move_into(*message.mutable_crumbles());
  tables_.variables.move_into(*message.mutable_variables());
  hashes_.clear();
  text_sizes_.clear();
  last_player_ = PlayerId::none;
  block.bytes = message.SerializeAsString();
  sink_(std::move(block));
}

}  // namespace fracas::logfile
