#include "shared/log/excerpt_encoder.hpp"

#include <utility>

namespace fracas::logfile {

void ExcerptEncoder::add(const Moment& moment) {
  if (moment.keyframe) copy_.texts = {};
  copy_.tick = moment.tick;
  copy_.hash = moment.hash;
  copy_.keyframe = moment.keyframe;
  if (std::exchange(reached_, moment.tick).value_or(moment.tick) != moment.tick &&
      moment.keyframe) {
    copy_.keyframe->reason = Keyframe::Reason::after_gap;
  }
  copy_.inputs = moment.inputs;
  copy_.reports = moment.reports;
  copy_.chat = moment.chat;
  if (keeps_) std::erase_if(copy_.chat, [&](const Remark& line) { return !keeps_(moment, line); });
  copy_.rules_version = moment.rules_version;

  const auto renumber = [&](TextId& text) { text = copy_.texts.intern(moment.texts[text]); };
  for (Input& input : copy_.inputs) renumber(input.name);
  for (Report& report : copy_.reports) {
    renumber(report.actor.name);
    renumber(report.target.name);
  }
  for (Remark& remark : copy_.chat) {
    renumber(remark.name);
    renumber(remark.text);
  }
  if (moment.has_view()) {
    copy_.view = moment.view;
    for (Sighting& sighting : copy_.view.sightings) renumber(sighting.name);
    for (Score& score : copy_.view.scores) renumber(score.name);
  }
  encoder_.add(copy_);
}

}  // namespace fracas::logfile
