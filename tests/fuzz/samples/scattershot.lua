-- Calls the API at random, with values at the edges of what it takes.
local function any(list) return list[math.random(#list)] end

local function scatter(match, subject)
  local players = match.players
  if #players == 0 then return end
  local player, other = any(players), subject or any(players)
  local number = any({ 0, 1, 2, 600, 1000000, math.random(500) })
  local wide = any({ -2147483648, -1, 0, 2147483647, number })
  local zone = any(match:zones(any({ "goal", "pad", "gate", "lava" })))
  local made = match:spawn(any({ "flag", "lift", "boots", "ogre" }), number, math.random(-9, 200))
  any({
    function() other:move_to(any({ zone, player, other })) end,
    function() other:move_to(-number, number) end,
    function() other:hurt(number, made) end,
    function() other:heal(number) end,
    function() other:defeat(any({ player, other })) end,
    function() other:give_effect({ ticks = number, speed = number % 401, damage = number % 10001 }) end,
    function() other.vars[tostring(number % 9)] = wide end,
    function() player:add_score(wide) end,
    function() player:set_score(wide) end,
    function() any(match.teams):add_score(wide) end,
    function() player:set_team(any(match.teams)) end,
    function() player:take_skill(any({ "beam", "hook" })) end,
    function() player:give_skill(any({ "beam", "hook" })) end,
    function() player:respawn() end,
    function() for _, flag in ipairs(match:entities("flag")) do player:carry(flag) break end end,
    function() player:guard(any({ zone, other })) end,
    function() match:announce("lap", any({ other, any(match.teams) }), wide) end,
    function() if made then made:remove() end end,
  })()
end

function on_tick(match) scatter(match) end
function on_defeat(match, target) scatter(match, target) end
function on_collect(match, _, item) scatter(match, item) end
function on_drop(match, _, prop) scatter(match, prop) end
