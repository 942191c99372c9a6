#include "shared/log/excerpt_encoder.hpp"

#include <utility>

namespace fracas::logfile {

void ExcerptEncoder::add(const Entry& entry) {
  if (entry.keyframe) copy_.texts = {};
  copy_.tick = entry.tick;
  copy_.hash = entry.hash;
  copy_.keyframe = entry.keyframe;
  if (std::exchange(reached_, entry.tick).value_or(entry.tick) != entry.tick && entry.keyframe) {
    copy_.keyframe->reason = Keyframe::Reason::after_gap;
  }
  copy_.inputs = entry.inputs;
  copy_.reports = entry.reports;
  copy_.chat = entry.chat;
  if (keeps_) std::erase_if(copy_.chat, [&](const ChatRow& line) { return !keeps_(entry, line); });
  copy_.rules_version = entry.rules_version;
  copy_.layout = entry.layout;

  const auto renumber = [&](TextId& text) { text = copy_.texts.intern(entry.texts[text]); };
  for (EventRow& input : copy_.inputs) renumber(input.name);
  for (OutcomeRow& report : copy_.reports) {
    renumber(report.actor.name);
    renumber(report.target.name);
  }
  for (ChatRow& line : copy_.chat) {
    renumber(line.name);
    renumber(line.text);
  }
  if (entry.has_view()) {
    copy_.view = entry.view;
    for (EntityState& entity : copy_.view.entities) renumber(entity.name);
    for (PlayerRow& score : copy_.view.scores) renumber(score.name);
    for (VariableRow& variable : copy_.view.variables) renumber(variable.name);
  }
  encoder_.add(copy_);
}

}  // namespace fracas::logfile
