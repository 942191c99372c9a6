-- It uses every part of the API, for the fuzzer to vary.
local LAPS = 3

function on_start(match)
  match.vars.ends = match.time_left
  local ogre = match:spawn("ogre", 300, 100, match.teams[2])
  ogre:hurt(1)
  ogre:heal(math.random(2))
  print(match.map, match.score_limit, ogre, string.format("%5.1f %s", 1.5, ("ab"):rep(2):upper()))
end

function on_join(match, player)
  player:set_team(match.teams[player.id % 2 + 1])
  player:go_to(match:zones("goal")[1])
end

function on_spawn(match, player)
  player:give_effect({ ticks = 20, speed = 150, damage = 200, shield = player.bot })
  player:take_skill("beam")
  player:give_skill("beam")
end

function on_enter(match, player, zone)
  if zone.class ~= "goal" or not player:touches(zone) then return end
  player.vars.laps = player.vars.laps + 1
  player:add_score(#zone.players)
  player:record_time(match.tick)
  match:announce("lap", player, player.vars.laps)
  match:announce("split", player, player.best_time)
  if player.vars.laps == LAPS then match:finish(player.team) end
end

function on_exit(match, player, zone)
  local gate = match:zones("gate")[1]
  if gate.is_open then gate:close() else gate:open() end
  if player.carried then player:drop() end
end

function on_touch(match, player, flag)
  player:carry(flag)
  player:guard(flag.carrier)
end

function on_drop(match, player, flag)
  if not flag.at_home then flag:go_home() end
end

function on_hit(match, target, attacker, amount)
  if attacker and attacker:distance_to(target) < 50 * amount then target:defeat(attacker) end
end

function on_defeat(match, target, attacker)
  if target.kind == "player" then target:set_score(target.score - 1) end
end

function on_collect(match, player, item)
  player:move_to(item.x, item.y - 20)
  for _, ogre in ipairs(match:entities("ogre")) do ogre:remove() end
end

function on_pick(match, player) player:respawn() end
function on_leave(match, player) print(player.name, player.alive, player.hp) end
function on_wave(match, number) match:finish("drawn") end

function on_tick(match)
  local sizes = {}
  for _, team in pairs(match.teams) do
    team.vars.held = team.vars.held + team.number
    team:add_score(team.score % 2)
    table.insert(sizes, 1, #team.players)
  end
  table.sort(sizes, function(a, b) return a > b end)
  match.vars["sizes" .. table.concat(sizes, "-")] = table.remove(sizes) + #match.players
end
