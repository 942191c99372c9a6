-- Race. Leave the start, pass the checkpoints in order, and finish. The best single run wins.

local SECOND = 60
local RUNS = 8 -- when somebody has finished this many, the last call begins
local LAST_CALL = 30
local VICTORY_LAP = 90 -- from the finish line back to the start

local function point_the_way(match, player)
  local checkpoint = match:zones("checkpoint")[player.vars.passed + 1]
  player:go_to(checkpoint or match:zones("finish")[1])
end

local function forget_run(match, player)
  player.vars.started = 0
  player.vars.passed = 0
  player.vars.returns = 0
  point_the_way(match, player)
end

local function restart(match, player)
  player:respawn()
  player:give_effect({ ticks = 0, speed = 100 })
  forget_run(match, player)
end

-- A racer scores 1 for having a time, and 1 for each racer who is slower or has none.
local function rank(match)
  local racers, times = match.players, {}
  for _, racer in ipairs(racers) do
    if racer.vars.best > 0 then times[#times + 1] = racer.vars.best end
  end
  table.sort(times)
  match.vars.needs_ranking = 0
  local place_of = {}
  for place = #times, 1, -1 do place_of[times[place]] = place end
  for _, racer in ipairs(racers) do
    local place = place_of[racer.vars.best]
    if place then racer:set_score(#racers + 1 - place) end
  end
end

local function pass_checkpoint(match, player, time)
  local vars = player.vars
  vars.passed = vars.passed + 1
  vars["split_" .. vars.passed] = time
  local best = vars["best_split_" .. vars.passed]
  if best == 0 then
    match:announce("split", player, time)
  else
    match:announce(time <= best and "ahead" or "behind", player, math.abs(time - best))
  end
  point_the_way(match, player)
end

local function keep_as_best(match, player, time)
  local vars = player.vars
  vars.best = time
  for n = 1, vars.passed do vars["best_split_" .. n] = vars["split_" .. n] end
  match.vars.needs_ranking = 1
  match:announce("improved", player, time)
  if match.vars.fastest > 0 and time > match.vars.fastest then return end
  match.vars.fastest = time
  match:announce("leads", player, time)
end

local function finish_run(match, player, time)
  local vars = player.vars
  player:record_time(time)
  if vars.best == 0 or time < vars.best then
    keep_as_best(match, player, time)
  else
    match:announce("finished", player, time)
  end
  vars.started = 0
  vars.returns = match.tick + VICTORY_LAP
  vars.runs = vars.runs + 1
  if vars.runs == RUNS and match.vars.closes == 0 then
    match.vars.closes = match.tick + LAST_CALL * SECOND
    match:announce("last_call", nil, LAST_CALL)
  end
end

function on_spawn(match, player)
  forget_run(match, player)
end

function on_pick(match, player)
  restart(match, player)
end

function on_exit(match, player, zone)
  if zone.class == "start" then player.vars.started = match.tick end
end

function on_enter(match, player, zone)
  if zone.class == "start" then return forget_run(match, player) end
  if player.vars.started == 0 then return end
  local time = match.tick - player.vars.started
  local due = match:zones("checkpoint")[player.vars.passed + 1]
  if zone == due then
    pass_checkpoint(match, player, time)
  elseif zone.class == "finish" and due then
    match:announce("missed", player, player.vars.passed + 1)
  elseif zone.class == "finish" then
    finish_run(match, player, time)
  end
end

-- A crowd may come in one tick, and is ranked once.
function on_join(match) match.vars.needs_ranking = 1 end
function on_leave(match) match.vars.needs_ranking = 1 end

function on_tick(match)
  if match.vars.needs_ranking == 1 then rank(match) end
  if match.tick % 15 ~= 0 then return end
  for _, player in ipairs(match.players) do
    if player.vars.returns > 0 and match.tick >= player.vars.returns then restart(match, player) end
  end
  local closes = match.vars.closes
  if match.time_left <= 0 or (closes > 0 and match.tick >= closes) then match:finish() end
end
