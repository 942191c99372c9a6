#include "shared/log/excerpt_encoder.hpp"

namespace fracas::logfile {

void ExcerptEncoder::add(const Moment& moment) {
  if (moment.keyframe) copy_.texts = {};
  copy_.tick = moment.tick;
  copy_.hash = moment.hash;
  copy_.keyframe = moment.keyframe;
  copy_.inputs = moment.inputs;
  copy_.reports = moment.reports;
  copy_.chat = moment.chat;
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
