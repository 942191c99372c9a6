-- Capture the flag. Bring the other team's flag to your own, while yours is at home.

local SECOND = 60
local RETURN_AFTER = 15 * SECOND
local OVERTIME = 120 * SECOND
local POINTS = { capture = 5, flag_return = 2, defeat = 1 }

local function rival_of(match, team)
  return match.teams[3 - team.number]
end

local function belonging_to(team, things)
  for _, thing in ipairs(things) do
    if thing.team == team then return thing end
  end
end

local function flag_of(match, team)
  return belonging_to(team, match:entities("flag"))
end

local function is_dropped(flag)
  return flag.team.vars.flag_returns > 0
end

local function is_away(flag)
  return flag.carrier ~= nil or is_dropped(flag)
end

-- A player's own points, which don't count for the team.
local function reward(player, points)
  player:set_score(player.score + points)
end

local function send_home(flag)
  flag.team.vars.flag_returns = 0
  flag:go_home()
end

local function capture(match, player)
  local flag = player.carried
  player:drop()
  send_home(flag)
  player.team:add_score(1)
  reward(player, POINTS.capture)
  match:announce("captured", player)
  if player.team.score == match.score_limit then match:finish(player.team) end
end

function on_touch(match, player, flag)
  if not player.alive then return end
  if flag.team ~= player.team then
    flag.team.vars.flag_returns = 0
    player:carry(flag)
    match:announce("taken", player)
  elseif is_dropped(flag) then
    send_home(flag)
    reward(player, POINTS.flag_return)
    match:announce("returned", player)
  end
end

function on_enter(match, player, zone)
  if zone.class ~= "stand" or zone.team ~= player.team or not player.carried then return end
  if is_away(flag_of(match, player.team)) then match:announce("flag_missing", player) end
end

function on_drop(match, player, flag)
  if flag.at_home then return send_home(flag) end
  flag.team.vars.flag_returns = match.tick + RETURN_AFTER
  match:announce("dropped", player)
end

function on_defeat(match, target, attacker)
  if not attacker or attacker.team == target.team then return end
  reward(attacker, POINTS.defeat)
end

-- Every other bot defends. The rest fetch the flag, and then win their own back or escort.
local function direct_bots(match, team)
  local ours, theirs = flag_of(match, team), flag_of(match, rival_of(match, team))
  local stand = belonging_to(team, match:zones("stand"))
  local has_help = #team.players > 1
  for number, player in ipairs(team.players) do
    local defends = number % 2 == 0
    if player.carried and (has_help or not is_away(ours)) then
      player:go_to(stand)
    elseif is_away(ours) and (defends or theirs.carrier or player:distance_to(ours) < 300) then
      player:go_to(ours.carrier or ours)
    elseif defends then
      player:guard(stand)
    elseif theirs.carrier then
      player:guard(theirs.carrier)
    else
      player:go_to(theirs)
    end
  end
end

local function watch_flags(match)
  for _, stand in ipairs(match:zones("stand")) do
    local flag = flag_of(match, stand.team)
    local has_changed_sides = flag.carrier and flag.carrier.team == flag.team
    if has_changed_sides or (is_dropped(flag) and match.tick >= flag.team.vars.flag_returns) then
      send_home(flag)
      match:announce("back_home", stand.team)
    end
    for _, player in ipairs(stand.players) do
      if player.carried and player.team == stand.team and not is_away(flag) then
        capture(match, player)
      end
    end
  end
end

-- When time is up the leader wins. A tie goes to overtime, and is a draw if that runs out too.
local function watch_clock(match)
  if match.time_left > 0 then return end
  local blue, orange = match.teams[1], match.teams[2]
  if blue.score ~= orange.score then
    match:finish(blue.score > orange.score and blue or orange)
  elseif match.vars.overtime_ends == 0 then
    match.vars.overtime_ends = match.tick + OVERTIME
    match:announce("overtime")
  elseif match.tick >= match.vars.overtime_ends then
    match:finish("drawn")
  end
end

function on_tick(match)
  watch_flags(match)
  watch_clock(match)
  if match.tick % 15 ~= 0 then return end
  for _, team in ipairs(match.teams) do direct_bots(match, team) end
end
