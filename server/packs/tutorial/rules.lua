-- Tutorial. A lesson begins where the player reaches its zone, or when the one before it is done.

local HOOK, ATTACK, PICK, FIGHT = 4, 5, 6, 7
local PATIENCE = 45 * 60 -- after so long in one lesson, the player is carried on to the next

local function begin_lesson(match, lesson, banner)
  if lesson <= match.vars.lesson then return end
  match.vars.lesson = lesson
  match.vars.began = match.tick
  if banner then match:announce(banner) end
  local gates = match:zones("door")
  if lesson >= PICK then gates[1]:open() end
  if lesson < FIGHT then return end
  gates[2]:open()
  for _, player in ipairs(match.players) do player:go_to(match:zones("finish")[1]) end
end

local function carry_on(match)
  local lesson = match.vars.lesson + 1
  local place = match:zones("lesson")[lesson]
  if not place then return match:finish("won") end
  for _, player in ipairs(match.players) do player:move_to(place) end
  begin_lesson(match, lesson, "helped")
end

function on_start(match)
  begin_lesson(match, 1)
end

function on_spawn(match, player)
  if match.vars.lesson > 1 then player:move_to(match:zones("lesson")[match.vars.lesson]) end
end

function on_enter(match, player, zone)
  if zone.class == "finish" then return match:finish("won") end
  for lesson, start in ipairs(match:zones("lesson")) do
    if zone == start then begin_lesson(match, lesson, lesson == HOOK + 1 and "passed" or nil) end
  end
end

function on_collect(match, player, item)
  if item.kind == "scatter-gun" then begin_lesson(match, FIGHT, "passed") end
end

function on_tick(match)
  local lesson = match.vars.lesson
  if lesson == ATTACK and #match:entities("squid") == 0 then
    begin_lesson(match, PICK, "passed")
  elseif lesson > 1 and match.tick - match.vars.began >= PATIENCE then
    carry_on(match) -- but it waits for somebody who has yet to take a first step
  end
end
