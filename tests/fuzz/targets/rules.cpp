// A pack's script, which calls the API with whatever it likes while players act at random.
#include "server/referee/referee.hpp"
#include "shared/sim/queries.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/fuzz/targets/workbench.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas::fuzz {

Fate feed_script(std::string_view input) {
  auto pack = std::make_shared<Pack>(*sample_packs().back());
  pack->script->source = input;
  if (!check_script(*pack->script).empty()) return Fate::refused;

  RandomMatch match{pack, 3, {}};
  Referee referee{pack};
  while (match.world().tick < Tick{90} && !is_over(match.world())) {
    std::vector<Event> decisions;
    if (!referee.decide(match.world(), decisions)) return Fate::refused;
    // One that has run no call before must agree, or a resumed match would go another way.
    if (std::vector<Event> again;
        match.world().tick.number % 30 == 29 && Referee{pack}.decide(match.world(), again))
      demand(again == decisions, "a script remembers nothing");
    match.step(std::move(decisions));
  }
  demand_resumable(match.world(), *pack);
  return Fate::accepted;
}

Seeds script_seeds() { return {sample("course.lua"), sample("scattershot.lua")}; }

}  // namespace fracas::fuzz
