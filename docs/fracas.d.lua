---@meta
-- All that a pack's script can use. Put this file beside rules.lua, and an editor with the Lua
-- language server completes and checks your script. scripts.md explains the ideas.
--
-- Lengths are whole pixels, and times are ticks, of which a second has 60.

---Whole numbers by name. One that was never set is 0.
---@alias Variables table<string, integer>

---@alias Place Entity|Zone

---@class Match
---@field tick integer
---@field time_left integer Until the time limit. It goes on below 0.
---@field score_limit integer 0 for none.
---@field map string
---@field vars Variables
---@field players Player[] In order of joining.
---@field teams Team[]
local Match = {}

---Those in play, oldest first.
---@param kind string
---@return Entity[]
function Match:entities(kind) end

---In the map's order.
---@param class string
---@return Zone[]
function Match:zones(class) end

---@param kind string Neither the player nor a projectile.
---@param x integer
---@param y integer
---@param team Team?
---@return Entity? # nil if the world is full, or a wall is in the way.
function Match:spawn(kind, x, y, team) end

---Shows one of the pack's banners.
---@param banner string
---@param about Player|Team|nil Fills in {player} and {team}.
---@param amount integer? Fills in {amount} and {time}.
function Match:announce(banner, about, amount) end

---Ends the match. With no argument the best score wins. "won" and "lost" hold for everybody.
---@param winner Player|Team|"won"|"lost"|"drawn"|nil
function Match:finish(winner) end

---@class Team
---@field number integer From 1.
---@field score integer
---@field vars Variables
---@field players Player[]
local Team = {}

---@param points integer
function Team:add_score(points) end

---Of an entity that has just gone, only its id, kind, x and y are left.
---@class Entity
---@field id integer
---@field kind string
---@field name string
---@field x integer
---@field y integer
---@field hp integer
---@field alive boolean
---@field team Team?
---@field vars Variables
---@field carrier Player?
---@field at_home boolean Whether it is within 32 px of where the map placed it, and not carried.
local Entity = {}

---Nothing happens if a wall is in the way.
---@overload fun(self: Entity, place: Place)
---@param x integer
---@param y integer
function Entity:move_to(x, y) end

---Back to where the map placed it.
function Entity:go_home() end

---@param place Place
---@return integer
function Entity:distance_to(place) end

---@param amount integer
---@param by Entity? Who scores if this defeats it.
function Entity:hurt(amount, by) end

---@param amount integer
function Entity:heal(amount) end

---No shield protects from this.
---@param by Entity?
function Entity:defeat(by) end

---Not for a player.
function Entity:remove() end

---Speed and damage are in percent. An effect of 0 ticks ends those parts.
---@param effect { ticks: integer, speed: integer?, damage: integer?, shield: boolean? }
function Entity:give_effect(effect) end

---@class Player: Entity
---@field score integer
---@field bot boolean
---@field carried Entity?
---@field best_time integer 0 until `record_time`.
local Player = {}

---Adds to the score of the player's team as well. No score goes below 0.
---@param points integer
function Player:add_score(points) end

---Leaves the score of the team alone.
---@param score integer
function Player:set_score(score) end

---@param team Team
function Player:set_team(team) end

---Until the player is defeated. A weapon is put into their hand.
---@param skill string
function Player:give_skill(skill) end

---Until the player respawns.
---@param skill string
function Player:take_skill(skill) end

---At a spawn point, at once, whether alive or not.
function Player:respawn() end

---A player carries one prop at most, and drops it when defeated or on leaving.
---@param prop Entity
function Player:carry(prop) end

function Player:drop() end

---@param place Place A zone or a prop.
---@return boolean
function Player:touches(place) end

---A bot makes for that place. For a person, the HUD points to it if it is a marked zone.
---@param place Place? nil leaves a bot to its own choices.
function Player:go_to(place) end

---The same, but a bot stays around the place and fights who comes near.
---@param place Place
function Player:guard(place) end

---A run of the map that has just ended. A server keeps each person's best.
---@param ticks integer
function Player:record_time(ticks) end

---@class Zone
---@field class string
---@field name string
---@field team Team?
---@field x integer Of its middle.
---@field y integer
---@field players Player[] Who is inside.
---@field is_open boolean Of a door.
local Zone = {}

function Zone:open() end

function Zone:close() end

---Before the first tick. In a room, players join after it.
---@param match Match
function on_start(match) end

---After each tick, and after that tick's other handlers.
---@param match Match
function on_tick(match) end

---@param match Match
---@param player Player
function on_join(match, player) end

---@param match Match
---@param player Player
function on_leave(match, player) end

---@param match Match
---@param player Player
function on_spawn(match, player) end

---@param match Match
---@param target Entity
---@param attacker Entity? nil for a hazard.
---@param amount integer
function on_hit(match, target, attacker, amount) end

---@param match Match
---@param target Entity
---@param attacker Entity?
function on_defeat(match, target, attacker) end

---@param match Match
---@param player Player
---@param item Entity
function on_collect(match, player, item) end

---@param match Match
---@param player Player
---@param zone Zone
function on_enter(match, player, zone) end

---Also when the player is defeated there.
---@param match Match
---@param player Player
---@param zone Zone
function on_exit(match, player, zone) end

---Once, as a player meets a prop that nobody carries.
---@param match Match
---@param player Player
---@param prop Entity
function on_touch(match, player, prop) end

---@param match Match
---@param player Player
---@param prop Entity
function on_drop(match, player, prop) end

---The player has pressed the key for picking up, whether alive or not.
---@param match Match
---@param player Player
function on_pick(match, player) end

---@param match Match
---@param number integer From 1.
function on_wave(match, number) end
