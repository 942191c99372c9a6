#include "server/ops/rating/course.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>

#include "proto/pack.pb.h"
#include "shared/base/compress.hpp"
#include "shared/pack/limits.hpp"

namespace fracas {
namespace {

constexpr std::size_t course_digits = 12;

// At any depth of a pack. Any other key counts, so a new one can only keep times apart.
constexpr auto keys_without_effect = std::to_array<std::string_view>(
    {"title",     "summary",    "picture",     "view",       "rotation",    "script",
     "images",    "samples",    "sounds",      "sound",      "sprite",      "held",
     "flash",     "icon",       "colour",      "marked",     "hud",         "banners",
     "backdrops", "background", "tiles",       "layers",     "rows_upward", "columns_leftward",
     "ranks",     "team_names", "score_limit", "time_limit", "results_time"});

void keep_what_has_effect(google::protobuf::Message& message) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const auto* field : fields) {
    if (std::ranges::count(keys_without_effect, field->name()) > 0) {
      reflection.ClearField(&message, field);
    } else if (field->message_type() && field->is_repeated()) {
      for (int place = 0; place < reflection.FieldSize(message, field); ++place)
        keep_what_has_effect(*reflection.MutableRepeatedMessage(&message, field, place));
    } else if (field->message_type()) {
      keep_what_has_effect(*reflection.MutableMessage(&message, field));
    }
  }
}

}  // namespace

std::string course_of(const MatchPlan& plan) {
  proto::Pack pack = *plan.pack->message;
  pack.clear_goal();
  pack.clear_maps();
  proto::Map& map = *pack.add_maps() = plan.pack->message->maps(number_of(plan.map));
  // Another release of zstd may pack the same cells otherwise.
  proto::Layout& layout = *map.mutable_layout();
  layout.set_terrain(decompress(layout.terrain(), max_unpacked_bytes).value_or(layout.terrain()));
  // So may an editor the ends of the same lines.
  std::erase(*pack.mutable_script_source(), '\r');
  keep_what_has_effect(pack);
  const std::string whole = fmt::format("{} {} {}", rules_version, number_of(plan.options.variant),
                                        pack.SerializeAsString());
  return to_hex(sha256(whole)).substr(0, course_digits);
}

}  // namespace fracas
