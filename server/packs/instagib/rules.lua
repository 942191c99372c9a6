-- Instagib. The pack's own rules keep the score; this only cheers.

local DOUBLE_WITHIN = 150 -- ticks
local STREAK = 5

function on_defeat(match, target, attacker)
  local ended = target.vars.streak
  target.vars.streak = 0
  if not attacker or attacker == target then return end

  local vars = attacker.vars
  vars.streak = vars.streak + 1
  if ended >= STREAK then match:announce("stopped", attacker, ended) end
  if vars.streak % STREAK == 0 then
    match:announce("streak", attacker, vars.streak)
  elseif vars.streak > 1 and match.tick - vars.last_hit <= DOUBLE_WITHIN then
    match:announce("double", attacker)
  end
  vars.last_hit = match.tick
end
