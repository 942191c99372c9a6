// What the HUD says, worked out apart from how it is drawn.
#pragma once

#include <string>
#include <vector>

#include "client/view/frame_context.hpp"

namespace fracas::view {

// The large figure at the top: the clock, or the depth where the view scrolls.
struct Headline {
  std::string reading;
  std::string caption;
  bool urgent = false;  // time is nearly up
  bool has_team_scores = false;
};

[[nodiscard]] Headline headline_of(const FrameContext& frame);

struct Placing {
  int rank = 0;  // equal scores share one
  const Standing* standing = nullptr;
};

// The best `count`, and then the subject if it is not among them. None until somebody has scored.
[[nodiscard]] std::vector<Placing> leaders_of(const FrameContext& frame, std::size_t count);

struct SkillSlot {
  SkillId skill = SkillId::none;
  bool second = false;  // it has a button of its own
  bool chosen = false;
  float waiting = 0;  // the share of its cooldown that is left
};

// The player's weapons, then the hook and the second skill. None for a spectator.
[[nodiscard]] std::vector<SkillSlot> slots_of(const FrameContext& frame);

// One of the pack's readouts, in words.
struct Dial {
  std::string label;
  std::string value;
  Team team = Team::none;

  bool operator==(const Dial&) const = default;
};

[[nodiscard]] std::vector<Dial> dials_of(const FrameContext& frame);

struct EffectLeft {
  std::string_view name;
  sf::Color colour;
  int seconds = 0;  // 0 if that is not known, or too long to count
};

// The timed effects on the hero.
[[nodiscard]] std::vector<EffectLeft> effects_left(const FrameContext& frame);

// The oldest boss in the scene. Null if there is none.
[[nodiscard]] const AnimatedEntity* boss_of(const FrameContext& frame);

// When the player's character returns. Empty unless it is down.
[[nodiscard]] std::string respawn_notice(const FrameContext& frame);

struct KeyHint {
  std::string key;
  std::string action;
};

// Only the keys that do something in this pack.
[[nodiscard]] std::vector<KeyHint> key_hints(const Pack& pack, const KeyNames& keys);

}  // namespace fracas::view
