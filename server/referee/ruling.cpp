#include "server/referee/ruling.hpp"

#include <utility>

#include "shared/sim/step.hpp"

namespace fracas::lua {

void Ruling::begin(const World& world) {
  world_ = &world;
  decisions_.clear();
  most_decisions_ = 1024 + 16 * world.players.size();
  // The world's own generator stands still in a quiet tick, and only the simulation may draw on it.
  random_ = {Random{world.random.state + static_cast<std::uint64_t>(world.tick.number)}.next()};
}

bool Ruling::add(Event decision) {
  if (decisions_.size() == most_decisions_) return false;
  if (world_ != &copy_) {
    copy_.tick = world_->tick;
    copy_.match = world_->match;
    copy_.entities = world_->entities;
    copy_.players = world_->players;
    copy_.labels = world_->labels;
    copy_.crumbles = world_->crumbles;
    copy_.contacts = world_->contacts;
    copy_.incidents = world_->incidents;
    copy_.variables = world_->variables;
    copy_.variable_names = world_->variable_names;
    world_ = &copy_;
  }
  preview(copy_, pack_, decision);
  decisions_.push_back(std::move(decision));
  return true;
}

}  // namespace fracas::lua
