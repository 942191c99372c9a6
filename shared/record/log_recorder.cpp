#include "shared/record/log_recorder.hpp"

#include <cassert>

#include "shared/base/version.hpp"
#include "shared/record/stored_world.hpp"
#include "shared/record/translate.hpp"

namespace fracas {
namespace {

bool falls_due(Tick tick, Ticks interval) { return tick.number % interval.count() == 0; }

}  // namespace

logfile::Header header_for(const LogOrigin& origin, const Pack& pack, MapId map) {
  return {origin.room,
          origin.settings,
          pack.name,
          pack[map].name,
          std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()),
          std::string{release_version()}};
}

LogRecorder::LogRecorder(SharedPack pack, logfile::Encoder::Sink sink, Observer observer)
    : pack_(std::move(pack)), observer_(std::move(observer)) {
  if (sink) encoder_.emplace(std::move(sink));
}

void LogRecorder::keyframe(logfile::Keyframe::Reason reason, const World& world,
                           const Outcomes& opening) {
  entry_.keyframe = keyframe_of(world, reason);
  entry_.texts = {};
  add({}, world, opening);
  entry_.keyframe.reset();
}

void LogRecorder::step(std::span<const Event> events, const World& world,
                       const Outcomes& outcomes) {
  assert(world.tick == entry_.tick + Ticks{1});
  add(events, world, outcomes);
  if (falls_due(world.tick, keyframe_interval))
    keyframe(logfile::Keyframe::Reason::periodic, world);
}

void LogRecorder::chat(std::string_view name, std::string_view text) {
  if (chat_.size() < max_waiting_chat) chat_.emplace_back(name, text);
}

void LogRecorder::add(std::span<const Event> events, const World& world, const Outcomes& outcomes) {
  const TextNumbers numbers = adding_to(entry_.texts);
  entry_.tick = world.tick;
  entry_.hash = short_hash_of(world);
  to_inputs(events, numbers, entry_.inputs);
  to_reports(outcomes, numbers, entry_.reports);
  if (entry_.keyframe || falls_due(world.tick, view_interval)) {
    to_view(world, *pack_, numbers, entry_.view);
    personas_.add_to(entry_.view);
  }
  entry_.chat.clear();
  for (const auto& [name, text] : chat_) entry_.chat.push_back({numbers(name), numbers(text)});
  chat_.clear();
  if (encoder_) encoder_->add(entry_);
  if (observer_) observer_(entry_);
}

}  // namespace fracas
