// What a called vote is about.
#pragma once

namespace fracas {

// In the order of `proto::Proposal::Kind`.
enum class Proposal { none, kick, skip, restart };

}  // namespace fracas
