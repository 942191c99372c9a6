-- Infection. Survivors gather vials of the cure, and whoever is defeated joins the infected.

local SECOND = 60
local OUTBREAK = 6 * SECOND
local QUARANTINE = 2 * SECOND -- from the outbreak until the doors of the lair open
local NEXT_VIAL = 3 * SECOND
local FORFEIT = 10 * SECOND
local PLAYERS_PER_CASE = 4 -- at the outbreak
local INFECTED_SPEED = 110
local POINTS = { vial = 3, infection = 3, defeat = 1 }

local function survivors(match) return match.teams[1] end

local function infected(match) return match.teams[2] end

-- A player's own points, which don't count for the team.
local function reward(player, points)
  player:set_score(player.score + points)
end

local function take_one(list)
  local place = math.random(#list)
  list[place], list[#list] = list[#list], list[place]
  return table.remove(list)
end

local function break_out(match)
  local cases = math.max(1, #match.players // PLAYERS_PER_CASE)
  local healthy = survivors(match).players
  for _ = 1, cases do
    local player = take_one(healthy)
    player:set_team(infected(match))
    player:respawn()
    match:announce("first_case", player)
  end
  match.vars.outbreak = 0
  match.vars.doors_open = match.tick + QUARANTINE
end

local function open_lair(match)
  for _, door in ipairs(match:zones("door")) do door:open() end
  match:announce("loose")
  match.vars.doors_open = 0
  if #match:entities("vial") == 0 then match.vars.next_vial = match.tick end
end

-- Never twice running in the same cache, so that survivors can't dig in.
local function place_vial(match)
  local caches = match:zones("cache")
  match.vars.cache = (match.vars.cache + math.random(#caches - 1)) % #caches
  local cache = caches[match.vars.cache + 1]
  match:spawn("vial", cache.x, cache.y)
  match.vars.next_vial = 0
end

function on_start(match)
  match.vars.outbreak = match.tick + OUTBREAK
  match.vars.vials_needed = match.score_limit
end

-- Latecomers start out infected. Whoever comes back stays on their side.
function on_join(match, player)
  if player.vars.has_side == 1 then return end
  player.vars.has_side = 1
  local team = match.vars.outbreak > 0 and survivors(match) or infected(match)
  if player.team == team then return end
  player:set_team(team)
  player:respawn()
end

function on_spawn(match, player)
  if player.team ~= infected(match) then return end
  player:give_skill("claws")
  player:take_skill("bolt")
  player:take_skill("whirlwind")
  player:give_effect({ ticks = 3600 * SECOND, speed = INFECTED_SPEED })
end

function on_defeat(match, target, attacker)
  local is_survivor = target.team == survivors(match)
  if attacker then reward(attacker, is_survivor and POINTS.infection or POINTS.defeat) end
  if not is_survivor or match.vars.outbreak > 0 then return end
  target:set_team(infected(match))
  match:announce("infected", target)
  local left = survivors(match).players
  if #left == 1 then match:announce("last_one", left[1]) end
  if #left == 0 then match:finish(infected(match)) end
end

function on_touch(match, player, vial)
  if player.team ~= survivors(match) then return end
  vial:remove()
  reward(player, POINTS.vial)
  player.team:add_score(1)
  match.vars.vials_needed = match.score_limit - player.team.score
  match.vars.next_vial = match.tick + NEXT_VIAL
  match:announce("vial", player, math.max(0, match.vars.vials_needed))
  if match.vars.vials_needed == 0 then match:finish(player.team) end
end

-- Of a crowd, it looks at only a few.
local function nearest(players, to)
  local best, least
  for place = 1, #players, 1 + #players // 16 do
    local distance = to:distance_to(players[place])
    if not best or distance < least then best, least = players[place], distance end
  end
  return best
end

local function direct_bots(match)
  local prey, vial = survivors(match).players, match:entities("vial")[1]
  for _, player in ipairs(prey) do player:go_to(vial) end
  for _, player in ipairs(infected(match).players) do
    if player.bot then player:go_to(nearest(prey, player)) end
  end
end

local function is_due(match, name)
  return match.vars[name] > 0 and match.tick >= match.vars[name]
end

-- A side that everybody has left gets some time to come back.
local function watch_sides(match)
  local healthy, sick = #survivors(match).players, #infected(match).players
  local vars = match.vars
  vars.survivors = healthy
  if healthy > 0 or sick == 0 then
    vars.forfeit = 0
  elseif vars.forfeit == 0 then
    vars.forfeit = match.tick + FORFEIT
  end
  if sick > 0 then
    vars.outbreak = 0
  elseif vars.outbreak == 0 then
    vars.outbreak = match.tick + OUTBREAK
  end
end

function on_tick(match)
  if match.tick % 20 ~= 0 then return end
  watch_sides(match)
  if is_due(match, "forfeit") or match.time_left <= 0 then return match:finish(infected(match)) end
  if is_due(match, "outbreak") and match.vars.survivors > 1 then break_out(match) end
  if is_due(match, "doors_open") then open_lair(match) end
  if is_due(match, "next_vial") then place_vial(match) end
  direct_bots(match)
end
