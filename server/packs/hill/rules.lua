-- King of the hill. The team with more players on the crowned hill scores a point each second.

local SECOND = 60
local MOVES_AFTER = 25 * SECOND
local WARN_AT = 10 -- points short of the limit

local function crowned_hill(match)
  local hills = match:zones("hill")
  return hills[match.vars.turn % #hills + 1]
end

-- The crown floats over the hill, in the colour of the team that holds it.
local function place_crown(match, team)
  for _, crown in ipairs(match:entities("crown")) do crown:remove() end
  local hill = crowned_hill(match)
  match:spawn("crown", hill.x, hill.y - 24, team)
  match.vars.holder = team and team.number or 0
end

local function majority_on(match, hill)
  local lead = 0
  for _, player in ipairs(hill.players) do
    lead = lead + (player.team.number == 1 and 1 or -1)
  end
  if lead ~= 0 then return match.teams[lead > 0 and 1 or 2] end
end

-- A player's own point, which doesn't count for the team.
local function reward(player)
  player:set_score(player.score + 1)
end

local function score(match, team, hill)
  team:add_score(1)
  for _, player in ipairs(hill.players) do
    if player.team == team then reward(player) end
  end
  local needed = match.score_limit - team.score
  if needed == WARN_AT then match:announce("nearly", team, needed) end
  if needed == 0 then match:finish(team) end
end

local function judge_hill(match)
  local hill = crowned_hill(match)
  local team = majority_on(match, hill)
  if team ~= match.teams[match.vars.holder] then
    place_crown(match, team)
    if team then match:announce("taken", team) end
  end
  if team and match.tick % SECOND == 0 then score(match, team, hill) end
  for _, player in ipairs(match.players) do player:guard(hill) end
end

local function move_hill(match)
  match.vars.turn = match.vars.turn + 1
  match.vars.moves = match.tick + MOVES_AFTER
  place_crown(match)
  match:announce("moved")
end

function on_start(match)
  match.vars.moves = match.tick + MOVES_AFTER
  place_crown(match)
end

function on_defeat(_, target, attacker)
  if attacker and attacker.team ~= target.team then reward(attacker) end
end

function on_tick(match)
  if match.tick % 20 ~= 0 then return end
  judge_hill(match)
  if match.tick >= match.vars.moves then move_hill(match) end
  if match.time_left <= 0 then match:finish() end
end
