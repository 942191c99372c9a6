#include <algorithm>
#include <initializer_list>

#include <fmt/ranges.h>

#include "shared/base/letter_case.hpp"
#include "shared/pack/inspection.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/resolve.hpp"

namespace fracas {
namespace {

// An unknown name is the business of `check_fields`.
void require_role(Inspection& inspection, const std::string& path, const std::string& name,
                  std::initializer_list<proto::Kind::Role> roles) {
  const proto::Kind* kind = inspection.kind(name);
  if (!kind || std::ranges::count(roles, kind->role()) > 0) return;
  std::vector<std::string> words;
  for (const proto::Kind::Role role : roles)
    words.push_back(lower_case(proto::Kind::Role_Name(role)));
  inspection.report(path, R"(the role of "{}" must be {}, and it is {})", name,
                    fmt::join(words, " or "), lower_case(proto::Kind::Role_Name(kind->role())));
}

void require_no_hook(Inspection& inspection, const std::string& path, const std::string& name) {
  if (const proto::Skill* skill = inspection.skill(name); skill && skill->has_hook())
    inspection.report(path, R"("{}" is a hook, which only the player's `hook` can name)", name);
}

void check_skills_of(Inspection& inspection, const std::string& path, const proto::Kind& kind) {
  for (int i = 0; i < kind.weapons_size(); ++i)
    require_no_hook(inspection, path_to(path + ".weapons", i), kind.weapons(i));
  require_no_hook(inspection, path + ".second_skill", kind.second_skill());
  require_no_hook(inspection, path + ".grants", kind.grants());
  if (const proto::Skill* skill = inspection.skill(kind.hook()); skill && !skill->has_hook())
    inspection.report(path + ".hook", R"(the skill "{}" has no `hook`)", skill->name());
}

void check_kind(Inspection& inspection, const proto::Kind& kind) {
  const std::string path = path_to("kinds", kind.name());
  check_skills_of(inspection, path, kind);
  if (kind.name() == spawn_class) inspection.report(path, "maps use this name for spawn points");
  if (kind.has_hitbox() && kind.hitbox().shape_case() == proto::Hitbox::SHAPE_NOT_SET) {
    inspection.report(path + ".hitbox", "it needs a rectangle or a circle");
  }
  if ((kind.role() == proto::Kind::PLAYER) != (kind.name() == player_kind_name)) {
    inspection.report(path + ".role",
                      R"(the kind named "player", and no other, has the role "player")");
  }
  if (kind.role() == proto::Kind::PLAYER && kind.has_drift()) {
    inspection.report(path + ".drift", "a player can't drift; use walk, fly or step");
  }
  if (kind.role() == proto::Kind::PLAYER && kind.has_shuttle()) {
    inspection.report(path + ".shuttle", "a player can't shuttle; use walk, fly or step");
  }
  if (kind.role() == proto::Kind::PLATFORM && !kind.has_shuttle() &&
      kind.motion_case() != proto::Kind::MOTION_NOT_SET) {
    inspection.report(path + ".role", "a platform can't have any motion but shuttle");
  }
  for (int i = 0; i < kind.drops_size(); ++i) {
    require_role(inspection, path_to(path + ".drops", i) + ".kind", kind.drops(i).kind(),
                 {proto::Kind::ITEM});
  }
}

void check_skill(Inspection& inspection, const proto::Skill& skill) {
  const std::string path = path_to("skills", skill.name());
  if (skill.effect_case() == proto::Skill::EFFECT_NOT_SET) {
    inspection.report(path, "it needs one of shot, area, beam, cells and hook");
  }
  require_role(inspection, path + ".shot.projectile", skill.shot().projectile(),
               {proto::Kind::PROJECTILE});
}

void check_formation(Inspection& inspection, const proto::Formation& formation) {
  constexpr int max_rows = 32;
  const std::string path = path_to("formations", formation.name());
  inspection.require_at_most(path + ".rows", formation.rows_size(), max_rows);
  inspection.require_text(path + ".member_name", formation.member_name(), max_pack_name_bytes / 2);
  require_no_hook(inspection, path + ".skill", formation.skill());
  for (int i = 0; i < formation.rows_size(); ++i) {
    require_role(inspection, path_to(path + ".rows", i), formation.rows(i), {proto::Kind::MONSTER});
  }
  const std::int64_t march =
      std::int64_t{formation.sweeps()} * formation.stride() / units_per_pixel;
  if (march > max_map_reach) {
    inspection.report(path + ".sweeps", "it would march {} px one way, and the limit is {}", march,
                      max_map_reach);
  }
}

void check_level(Inspection& inspection, const proto::Level& level) {
  const std::string waves = path_to("levels", level.name()) + ".waves";
  for (int i = 0; i < level.waves_size(); ++i) {
    const proto::Wave& wave = level.waves(i);
    if (i > 0 && !level.waits_for_clear() && wave.start() <= level.waves(i - 1).start()) {
      inspection.report(path_to(waves, i) + ".start",
                        "a wave must start after the one before it, at {} ticks, unless the level "
                        "has waits_for_clear",
                        level.waves(i - 1).start());
    }
    for (int j = 0; j < wave.spawns_size(); ++j) {
      require_role(inspection, path_to(path_to(waves, i) + ".spawns", j) + ".kind",
                   wave.spawns(j).kind(),
                   {proto::Kind::MONSTER, proto::Kind::ITEM, proto::Kind::OBSTACLE});
    }
  }
}

void check_scroll(Inspection& inspection, const proto::Scroll& scroll) {
  if (scroll.speed() > scroll.max_speed()) {
    inspection.report("scroll.speed", "it is above max_speed, {} px/tick",
                      to_pixels(Fixed{scroll.max_speed()}));
  }
  constexpr std::int64_t closest_stairs = pixels(4).units;
  if (std::int64_t{scroll.spacing()} * 1000 < closest_stairs * scroll.density()) {
    inspection.report("scroll.density", "it brings the stairs closer than 4 px");
  }
  for (int i = 0; i < scroll.stairs_size(); ++i) {
    require_role(inspection, path_to("scroll.stairs", i) + ".kind", scroll.stairs(i).kind(),
                 {proto::Kind::PLATFORM});
  }
}

void check_rules(Inspection& inspection, const proto::Rules& rules) {
  if (rules.teams() == 1) inspection.report("rules.teams", "it must be 0, or from 2 to 4");
  for (int i = 1; i < rules.ranks_size(); ++i) {
    if (rules.ranks(i).score() <= rules.ranks(i - 1).score()) {
      inspection.report(path_to("rules.ranks", i) + ".score",
                        "a rank needs a higher score than the one before it");
    }
  }
}

void check_script(Inspection& inspection, const proto::Pack& pack) {
  if (pack.script_source().size() > max_script_bytes) {
    inspection.report("script", "it has {} bytes, and the limit is {}", pack.script_source().size(),
                      max_script_bytes);
  }
  if (pack.rules().goal() == proto::Rules::SCRIPT && pack.script().empty() &&
      inspection.clean("script"))
    inspection.report("rules.goal", "the pack has no script");
  inspection.require_at_most("hud", pack.hud_size(), max_readouts);
  for (const proto::Readout& line : pack.hud())
    inspection.require_text(path_to("hud", line.name()), line.name(), max_variable_name_bytes);
}

}  // namespace

void check_meaning(Inspection& inspection) {
  const proto::Pack& pack = inspection.pack();
  if (!pack.has_rules()) inspection.report("rules", "it is missing");
  if (!pack.kinds().empty() && !inspection.kind(player_kind_name)) {
    inspection.report("kinds", R"(there is no kind named "player")");
  }
  inspection.require_at_most("skills", pack.skills_size(), max_skills);
  check_rules(inspection, pack.rules());
  check_scroll(inspection, pack.scroll());
  check_script(inspection, pack);
  for (const proto::Kind& kind : pack.kinds()) check_kind(inspection, kind);
  for (const proto::Skill& skill : pack.skills()) check_skill(inspection, skill);
  for (const proto::Formation& formation : pack.formations())
    check_formation(inspection, formation);
  for (const proto::Level& level : pack.levels()) check_level(inspection, level);
}

}  // namespace fracas
