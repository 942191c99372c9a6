// What the parts of the check share. Each part copes with whatever the others find wrong, so that
// one pass reports everything.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "proto/pack.pb.h"
#include "shared/pack/check.hpp"
#include "shared/pack/schema.hpp"

namespace fracas {

class Inspection {
 public:
  Inspection(const proto::Pack& pack, std::size_t limit);

  const proto::Pack& pack() const { return *pack_; }
  const std::vector<PackFault>& faults() const { return faults_; }
  bool full() const { return faults_.size() >= limit_; }
  // Whether nothing was found at or below a path.
  bool clean(std::string_view path) const;

  template <typename... Arguments>
  void report(std::string path, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    if (full()) return;
    faults_.push_back(
        {std::move(path), fmt::format(format, std::forward<Arguments>(arguments)...)});
  }

  // Null if there is none.
  const proto::Kind* kind(std::string_view name) const;
  const proto::Skill* skill(std::string_view name) const;
  const proto::ZoneClass* zone_class(std::string_view name) const;
  const proto::Image* image(std::string_view name) const;

  // `known` may start with words that would have done in place of a name.
  void require_known(const std::string& path, proto::Reference list, std::string_view name,
                     std::vector<std::string> known = {});
  void require_text(const std::string& path, std::string_view text, std::size_t max_bytes);
  void require_at_most(const std::string& path, int count, int limit);
  void require_team(const std::string& path, int team);

 private:
  const Record* find(proto::Reference list, std::string_view name) const;
  void index(proto::Reference list, const Field& field);

  const proto::Pack* pack_;
  std::size_t limit_;
  std::vector<PackFault> faults_;
  std::map<proto::Reference, std::map<std::string, const Record*, std::less<>>> named_;
};

// Ranges, references and presence, as the annotations state them.
void check_fields(Inspection& inspection);
// What the annotations can't state about kinds, skills, levels and rules.
void check_meaning(Inspection& inspection);
// Images, sounds and the sprites that are cut from them.
void check_art(Inspection& inspection);
void check_layout(Inspection& inspection, const std::string& path, const proto::Layout& layout);
// The classes of zones; and a map's zones, once its terrain is known to be sound.
void check_zone_classes(Inspection& inspection);
void check_zones(Inspection& inspection, const std::string& path, const proto::Layout& layout);
// How much can appear in one tick. It alone needs a pack in which the others found nothing.
void check_bursts(Inspection& inspection);

}  // namespace fracas
