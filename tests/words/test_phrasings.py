"""Descriptions as people type them, each with all that it must be understood to say."""

import pytest

from roomwright.themes.loading import load_theme
from roomwright.words import read_words, theme_in

OWN = ("GUARD ROOM", "HALL OF KINGS", "PIT", "STABLES", "KITCHEN", "CAFÉ", "WOLF")

CLEAR = """
# The size of the floor
small -> a small floor
Medium. -> a medium floor
LARGE -> a large floor
big -> a big floor
a giant floor -> a giant floor
a tiny floor -> a small floor
a huge dungeon -> a giant floor; the crypt theme
a dungeon with a reactor -> 1 REACTOR room
a medium-sized level -> a medium floor
make it big -> a big floor
a large one -> a large floor
not too big -> a medium floor
the floor should be large -> a large floor
size: large -> a large floor
lots of rooms -> a large floor
a few rooms -> a small floor
a small lab -> 1 small LAB room
a small lab large floor -> a large floor; 1 small LAB room
a small level with a large lab -> a small floor; 1 large LAB room
two labs, large -> a large floor; 2 LAB rooms
large, two labs -> a large floor; 2 LAB rooms
large no water -> a large floor; no water
a lab. Make it large -> 1 large LAB room
a lab. It is large -> 1 large LAB room
a huge hall -> 1 huge HALL room
a medium lab -> 1 LAB room
a large room -> 1 large room
# Counts
12 rooms -> 12 rooms in all
twenty-five rooms -> 25 rooms in all
Twenty five rooms -> 25 rooms in all
a dozen rooms -> 12 rooms in all
two dozen rooms -> 24 rooms in all
a hundred and twenty rooms -> 120 rooms in all
one thousand two hundred and six rooms -> 1,206 rooms in all
1,000 rooms -> 1,000 rooms in all
a 12-room dungeon -> the crypt theme; 12 rooms in all
a small 5 room crypt -> a small floor; the crypt theme; 5 rooms in all
a huge crypt of 100 rooms -> a giant floor; the crypt theme; 100 rooms in all
Make me a dungeon with about 20 rooms, please! -> the crypt theme; 20 rooms in all
10-15 rooms -> 10 to 15 rooms in all
10 to 14 rooms -> 10 to 14 rooms in all
between 10 and 20 rooms -> 10 to 20 rooms in all
no more than 10 rooms -> 6 to 10 rooms in all
fewer than 10 rooms -> 6 to 9 rooms in all
more than three labs -> 4 LAB rooms
at least three labs -> 3 LAB rooms
exactly two labs -> 2 LAB rooms
only two labs -> 2 LAB rooms
two or three labs -> 3 LAB rooms
half a dozen labs -> 6 LAB rooms
a couple of vats -> 2 VAT rooms
a couple vats -> 2 VAT rooms
a pair of labs -> 2 LAB rooms
a few labs -> 3 LAB rooms
several labs -> 4 LAB rooms
labs -> 2 LAB rooms
an extra lab -> 1 LAB room
a lab and another lab -> 1 LAB room; 1 LAB room
lab x2, vat x3 -> 2 LAB rooms; 3 VAT rooms
3x lab -> 3 LAB rooms
2 labs 1 vat no water -> 2 LAB rooms; 1 VAT room; no water
rooms: 12 loops: 3 monsters: none -> 12 rooms in all; 3 loops; no monsters
rooms=9, locks=1 -> 9 rooms in all; 1 lock
a lab and three other rooms -> 1 LAB room; 3 rooms
# Kinds
a vat room and two storage rooms -> 1 VAT room; 2 STORAGE rooms
a tall vat hall -> 1 tall VAT room
a vat and a hall -> 1 VAT room; 1 HALL room
two storerooms and a laboratory -> 2 STORAGE rooms; 1 LAB room
three laboratories -> 3 LAB rooms
two armories -> 2 ARMOURY rooms
a control room and a pump room -> 1 CONTROL room; 1 CISTERN room (pump room) holding pump
lab vat storage -> 1 LAB room; 1 VAT room; 1 STORAGE room
two labs - a vat - no water -> 2 LAB rooms; 1 VAT room; no water
two labs & a vat -> 2 LAB rooms; 1 VAT room
A LARGE FLOOR WITH TWO LABS AND NO PITS -> a large floor; 2 LAB rooms; no pits
more labs, fewer vats -> more LAB rooms (x3); fewer VAT rooms (x0.25)
no storage -> no STORAGE rooms
no labs, vats or halls -> no LAB rooms; no VAT rooms; no HALL rooms
lots of labs -> 3 LAB rooms; more LAB rooms (x4)
only labs -> LAB rooms wherever there is a choice
a lab floor -> more LAB rooms (x10)
# The user's own kinds
a guard room -> 1 GUARD ROOM
a pair of guard rooms -> 2 GUARD ROOMs
two guardrooms -> 2 GUARD ROOMs
a tall Guard-Room -> 1 tall GUARD ROOM
two halls of kings -> 2 HALL OF KINGS rooms
a stable -> 1 STABLES room
a kitchen -> 1 KITCHEN room
two cafes -> 2 CAFÉ rooms
two wolves -> 2 WOLF rooms
a PIT -> 1 PIT room
a pit room -> 1 PIT room
no pits -> no pits
# Sizes and shapes of rooms
a 9x7 lab -> 1 LAB room of 9 by 7
a 9 x 7 lab -> 1 LAB room of 9 by 7
a 9X7 lab -> 1 LAB room of 9 by 7
a 9\u00d77 lab -> 1 LAB room of 9 by 7
a 9*7 lab -> 1 LAB room of 9 by 7
a 9-by-7 lab -> 1 LAB room of 9 by 7
two nine by seven labs -> 2 LAB rooms of 9 by 7
a lab, 9 by 7 -> 1 LAB room of 9 by 7
a storage room of 9 by 7 squares -> 1 STORAGE room of 9 by 7
a room 9 wide and 7 deep -> 1 room of 9 by 7
a room 7 long by 9 wide -> 1 room of 9 by 7
3 labs (small), 2 vats (9x9) -> 3 small LAB rooms; 2 VAT rooms of 9 by 9
a tall 9x7 L-shaped lab -> 1 tall L-shaped LAB room of 9 by 7
a tall, round lab and a large, flooded vat -> 1 tall round LAB room; 1 large flooded VAT room
a cross-shaped hall -> 1 cross-shaped HALL room
three octagonal rooms -> 3 octagonal rooms
a cave lab and two caves -> the cave theme; 1 cave LAB room; 2 cave rooms
a lab with pillars and a vat with high ceilings -> 1 pillared LAB room; 1 tall VAT room
a lab with water -> 1 flooded LAB room
a vat hall that is tall -> 1 tall VAT room
tall rooms -> more tall rooms (x3)
all rooms are tall -> more tall rooms (x10)
no tall rooms -> no tall rooms
# Speaking of rooms again
two labs, both tall -> 2 tall LAB rooms
Two labs. The labs are flooded. -> 2 flooded LAB rooms
Two labs. They are round. -> 2 round LAB rooms
three labs, one of them flooded -> 2 LAB rooms; 1 flooded LAB room
three labs, one is tall -> 2 LAB rooms; 1 tall LAB room
Three labs. Two of the labs are tall -> 1 LAB room; 2 tall LAB rooms
two labs, one large and one small -> 1 small LAB room; 1 large LAB room
12 rooms, two of them tall -> 12 rooms in all; 2 tall rooms
12 rooms, 3 of which are labs -> 12 rooms in all; 3 LAB rooms
two vats, one of them is the boss room -> 1 VAT room; 1 boss VAT room
A boss. The boss room should be round and locked. -> 1 round boss room behind a locked door
# Roles, locks and loops
boss -> 1 boss room
2 bosses, 3 treasure rooms -> 2 boss rooms; 3 treasure rooms
boss behind a locked door -> 1 boss room behind a locked door
Behind a locked door is the boss -> 1 boss room behind a locked door
Two labs. Behind a locked door, a boss -> 2 LAB rooms; 1 boss room behind a locked door
a locked door to the boss -> 1 boss room behind a locked door
a boss room with a locked door -> 1 boss room behind a locked door
lock the boss room -> 1 boss room behind a locked door
I'd like an armory that's locked -> 1 ARMOURY room behind a locked door
a boss and a locked door -> 1 boss room; 1 lock
the boss in a tall vat hall, behind a locked door -> 1 tall boss VAT room behind a locked door
a lab with the boss in it -> 1 boss LAB room
a lab and a boss -> 1 LAB room; 1 boss room
the key in a lab -> 1 key LAB room
an entrance hall and two exits -> 1 entrance HALL room; 2 exit rooms
one secret room -> 1 secret room
a boss, one secret -> 1 boss room; 1 secret room
a lab with a secret room -> 1 LAB room; 1 secret room; lab leads to secret
two secret doors and a hidden lab -> 1 secret LAB room; 2 secret doors
treasure behind a secret door -> 1 secret room holding the treasure
a secret treasure room -> 1 secret room holding the treasure
a well hidden treasure room -> 1 secret room holding the treasure
a well-concealed hoard -> the crypt theme; 1 secret room holding the treasure
hidden treasure -> 1 secret room holding the treasure
the treasure is well hidden -> 1 secret room holding the treasure
treasure in a secret room -> 1 secret room holding the treasure
a secret room with treasure -> 1 secret room holding the treasure
traps in the crypt -> the crypt theme; more traps (x1.5)
no water in the dungeon -> the crypt theme; no water
no boss or secret rooms -> no bosses; no secret rooms
without a boss or a treasure room -> no bosses; no treasure rooms
three loops -> 3 loops
one loop and one lock -> 1 loop; 1 lock
two locked doors -> 2 locks
two keys -> 2 locks
with locks and keys -> 2 locks
without locks -> no locks
no locked doors -> no locks
0 loops -> no loops
linear -> one room after another; no loops
lots of loops and locks -> more loops (x3); more locks (x3)
# More, fewer and none
no water or traps -> no water; no traps
no water, pits or traps -> no water; no pits; no traps
no water, pits, or traps -> no water; no pits; no traps
neither water nor pits -> no water; no pits
no traps and monsters -> no traps; no monsters
no water and two labs -> 2 LAB rooms; no water
no water and boss behind a locked door -> 1 boss room behind a locked door; no water
no water, few monsters, boss -> 1 boss room; no water; fewer monsters (x0.5)
No water. Traps. -> no water; more traps (x1.5)
I don't want any water -> no water
I don\u2019t want any water -> no water
lots of traps and monsters -> more traps (x2); more monsters (x2)
not too many monsters -> fewer monsters (x0.5)
hardly any items -> fewer items (x0.25)
a little water -> less water (x0.5)
zero monsters -> no monsters
no monsters except a boss -> 1 boss room; no other monsters
no treasure -> no treasure rooms; no items
no doors, no stairs -> no doors; no steps; no locks; no secret rooms
a small trap-free crypt -> a small floor; the crypt theme; no traps
monsters galore -> more monsters (x2)
a dark flooded crypt -> the crypt theme; fewer lights (x0.25); more water (x3)
no traps, deadly -> no traps; more monsters (x2)
deadly, no traps -> more monsters (x2); no traps
# Stored rooms
Use my rooms. -> use my rooms
use only my own rooms -> use my rooms
with rooms I drew -> use my rooms
use my two labs -> 2 LAB rooms; use my rooms
use some of my rooms -> use some of my rooms
don't use my rooms -> no stored rooms
dont use my rooms -> no stored rooms
I don't want to use my rooms -> no stored rooms
do not use any of my rooms -> no stored rooms
without using my rooms -> no stored rooms
no stored rooms -> no stored rooms
no rooms from the store -> no stored rooms
no water, use my rooms -> no water; use my rooms
no water and use my rooms -> no water; use my rooms
# Themes
a crypt -> the crypt theme
a small crypt -> a small floor; the crypt theme
catacombs -> the crypt theme
theme: crypt -> the crypt theme
a large floor with a crypt theme -> a large floor; the crypt theme
two tombs in a crypt -> the crypt theme; 2 TOMB rooms
a crypt with two crypts -> the crypt theme; 2 CRYPT rooms
a crypt with a tall crypt -> the crypt theme; 1 tall CRYPT room
a crypt with a well as well -> the crypt theme; 1 WELL room
a crypt with three ossuaries -> the crypt theme; 3 OSSUARY rooms
a sprawling research facility -> a big floor
a small sci-fi level -> a small floor
two tombs -> the crypt theme; 2 TOMB rooms
a floor with a crypt -> the crypt theme; 1 CRYPT room
a small dungeon with a crypt and a chapel -> a small floor; the crypt theme; 1 CRYPT room; 1 \
CHAPEL room
a guard room and a well -> the crypt theme; 1 GUARD ROOM; 1 WELL room
a hall and a cell -> 1 HALL room; 1 CELL room
# Opening with a place
a small tomb -> a small floor; the crypt theme; more TOMB rooms (x3)
a large temple with a boss -> a large floor; the crypt theme; 1 boss room; more CHAPEL rooms (x3)
a small cave -> a small floor; the cave theme; the cave layout
Make me a huge cavern -> a giant floor; the cave theme; the cave layout
a big cave system -> a big floor; the cave theme; the cave layout
a small, dark castle -> a small floor; the stronghold theme; fewer lights (x0.25)
large ruins -> a large floor; the crypt theme; rubble on the ground
a 9-room castle -> the stronghold theme; 9 rooms in all
a small sci-fi mine -> a small floor; the cave layout; more SHAFT rooms (x3)
a small mine with a lab -> a small floor; the cave theme; the cave layout; 1 LAB room
a large factory -> a large floor
a temple, no chapels -> the crypt theme; no CHAPEL rooms
a small tomb and a chapel -> the crypt theme; 1 small TOMB room; 1 CHAPEL room
a small tomb in a crypt -> the crypt theme; 1 small TOMB room
a small TOMB -> the crypt theme; 1 small TOMB room
a 9x7 tomb -> the crypt theme; 1 TOMB room of 9 by 7
a floor with a small cave -> the cave theme; 1 small cave room
# Placing, counting and naming
a large hideout with two labs -> a large floor; the stronghold theme; 2 LABORATORY rooms
two spooky labs -> 2 LAB rooms (spooky lab)
no dragons or traps -> no traps; no dragon
no dragons, two labs -> 2 LAB rooms; no dragon
no dragon rooms -> no DRAGON rooms
a lab next to a vat -> 1 LAB room; 1 VAT room; vat leads to lab
a 30 ft by 40 ft hall -> 1 HALL room of 6 by 8
a level 3 dungeon for 4 players -> the crypt theme; depth 3
two tombs and a lab -> the crypt theme; 2 TOMB rooms; 1 LAB room
a crypt with a laboratory -> the crypt theme; 1 LABORATORY room
a lab with a crypt -> the crypt theme; 1 LAB room; 1 CRYPT room; lab leads to crypt
no chapels -> no CHAPEL rooms
a large castle with a lab -> a large floor; the stronghold theme; 1 LABORATORY room
a pit trap in the entrance hall -> 1 entrance HALL room holding pit trap
no monsters in the lab -> 1 safe LAB room
many monsters guarding the exit -> 1 exit room holding 6 monsters
a boss guarding the treasure -> 1 boss room; 1 treasure room; boss leads to treasure
a boss guarding treasure -> 1 boss room; 1 treasure room; boss leads to treasure
treasure guarded by a boss -> 1 treasure room; 1 boss room; boss leads to treasure
a boss guarding the key -> 1 boss room; 1 key room; boss leads to key
three floors -> 3 floors
a 40x30 map -> 40 by 30 squares
more corridors -> more loops (x2)
5 monsters -> 5 monsters
a secret boss -> 1 boss room behind a secret door
the boss is hidden -> 1 boss room behind a secret door
a lab with no monsters -> 1 safe LAB room
a lab behind the vat -> 1 LAB room; 1 VAT room; vat leads to lab
big rooms -> large rooms throughout
all rooms are small -> small rooms throughout
an armoury and a lab, both locked -> 1 ARMOURY room behind a locked door; 1 LAB room behind a \
locked door
a lab or a vat -> 1 VAT room
the key to the lab is in the office -> 1 LAB room behind a locked door; 1 key OFFICE room
two keys, one in a lab and one in a vat -> 1 key LAB room; 1 key VAT room
behind the hall is a lab -> 1 HALL room; 1 LAB room; hall leads to lab
at the end, a vat -> 1 VAT room at the end
the lab off the hall is tall -> 1 tall LAB room; 1 HALL room; hall leads to lab
the boss in my b.old-den -> 1 boss room (my b.old-den)
start in my "room of doors" -> 1 entrance room (my room of doors)
a lab for my next session -> 1 LAB room
most rooms should be empty -> fewer monsters (x0.5)
a secret path between a lab and a vat -> 1 LAB room; 1 VAT room; a secret passage from lab to vat
a zorb boss and a zorb room -> 1 boss room holding zorb; 1 ZORB room
# Words that mean different things in different places
a sparsely furnished level -> fewer props (x0.5)
an eerily quiet level -> fewer monsters (x0.5); fewer traps (x0.5)
heavy combat -> more monsters (x2)
combat-light -> fewer monsters (x0.5)
traps off -> no traps
traps: off -> no traps
under 10 rooms -> 6 to 9 rooms in all
rats guard the exit -> 1 exit room holding rat x3; the monsters are: rat
a giant's cave -> the cave theme; the cave layout; 1 boss room holding giant
two false treasure rooms and one real one -> 2 FALSE TREASURE ROOMs; 1 treasure room
a vault guarded by two robots -> 1 ARMOURY room (vault) holding the treasure and robot x2
a robot canteen -> 1 CANTEEN room; the monsters are: robot
a rat-infested canteen -> 1 CANTEEN room; the monsters are: rat; more monsters (x2)
the leader is a robot -> 1 boss room holding robot leader
something we can finish in two hours -> a small floor
traps leading to a boss -> 1 boss room at the end; more traps (x1.5)
a keep with a kitchen, a dungeon and a well -> the stronghold theme; 1 KITCHEN room; 1 CELL \
room (dungeon); 1 WELL room
rat people -> the monsters are: rat people
rats, lots of them -> the monsters are: rat; more monsters (x2)
the guards have turned into zombies -> the monsters are: zombie guard
two labs, a shop between them -> 1 LAB room; 1 SHOP room; 1 LAB room; lab leads to shop; \
shop leads to lab (2)
a boss room with 4 pillars -> 1 boss room holding pillar x4
rats and a lost kid -> the monsters are: rat; prop: lost kid
a small sewer section -> a small floor; the sewer theme
two floors, rats on the first and bats on the second -> 2 floors; the monsters are: rat on floor \
1, bat on floor 2
a ship with 2 decks -> 2 floors
no narrow corridors -> corridors 2 wide
a lab with a vat below it, and behind that a shop -> 1 LAB room; 1 VAT room; 1 SHOP room; lab \
leads to vat; vat leads to shop
two levels: the first has rats and the second has bats -> 2 floors; the monsters are: rat on \
floor 1, bat on floor 2
# One floor of several
three levels, a lab on the second -> 3 floors; 1 LAB room on floor 2
two floors, an office in the lower one -> 2 floors; 1 OFFICE room at the end on the last floor
4 floors, harder as you go -> 4 floors; harder toward the exit, as usual
a two deck freighter -> 2 floors
# Along the way
a shop halfway -> 1 SHOP room halfway
a lab at one end and a vat at the other -> 1 entrance LAB room; 1 VAT room at the end
a lab before the stairs -> 1 LAB room; 1 exit room; lab leads to exit
a statue in the middle -> 1 room holding statue in the middle
a hall with a statue in the middle -> 1 HALL room holding statue
no branches -> one room after another; no loops
long corridors -> long corridors
# Locks
a key for the lab -> 1 LAB room behind a locked door; 1 lock
three locked doors, the boss behind the last one -> 1 boss room behind a locked door; 3 locks
give the key to a robot -> 1 key room holding robot
# What pronouns and shares mean
few rooms but make them big -> a small floor; large rooms throughout
round rooms only, 8 of them -> 8 rooms in all; round rooms throughout
12 rooms, a third of them empty -> 12 rooms in all; monsters in about 67% of the rooms
a quarter of the rooms have monsters -> monsters in about 25% of the rooms
lots of doors, half of them locked -> more doors (x2); more locks (x1.5)
a big entrance and the rest small -> small rooms throughout; 1 large entrance room
40% water -> more water (x3)
two labs, one locked and one hidden -> 1 secret LAB room; 1 LAB room behind a locked door
# How many there are
four robots in the cells -> 2 CELL rooms holding robot x2
2d6 rats -> the monsters are: rat; monster: rat x7; 7 monsters
three packs of rats -> the monsters are: rat; monster: rat x9; 9 monsters
5 trapped chests -> the crypt theme; prop: chest x5; 5 traps
for four level 3s -> depth 3
each room has a monster -> 1 monster in every room but the entrance
two traps in every room -> 2 traps in every room but the entrance
a lab on each side -> 2 LAB rooms
five floors, a boss on each -> 5 floors; 1 boss room
more than one route -> more loops (x2)
a huge sprawling floor -> a giant floor
rats in a bunker, three of them -> monster: rat x3
four labs round a hall -> 4 LAB rooms; 1 HALL room; hall leads to lab, lab (2), lab (3), lab (4)
wide halls -> corridors 2 wide
their gear is locked in the lab -> 1 LAB room holding gear behind a locked door
water in most rooms -> more water (x3)
a secret way out -> a secret back way out
a vat, and there are rats in the hall -> 1 VAT room; 1 HALL room holding rat x3; \
the monsters are: rat
a secret door in the lab leading to a vat -> 1 LAB room; 1 secret VAT room; lab leads to vat
a round hall with pillars -> 1 round HALL room holding pillar x4
no monsters near the entrance -> 1 safe entrance room
a shuttle: cargo, engines -> 1 STORAGE room (cargo); 1 REACTOR room (engine)
start in the middle, one wing -> 1 entrance room in the middle; 1 room; entrance leads to wing
a vat after a lab, then a shop -> 1 VAT room; 1 LAB room; 1 SHOP room; \
lab leads to vat; vat leads to shop
a ghost ship in space -> the monsters are: ghost
a zorb's lair -> the cave theme; 1 boss room holding zorb
a locked vault, a stolen ring -> 1 ARMOURY room (vault) holding stolen ring behind a locked door
red and blue keys -> 1 red key room; 1 blue key room
more labs than vats -> 3 LAB rooms; 2 VAT rooms
two ways, one of them secret -> 1 secret passage; more loops (x2)
a ring from the lab -> 1 LAB room holding ring
no hazards -> no pits; no traps
a zombie outbreak -> the monsters are: zombie
a maze -> small rooms throughout; a maze
twisting corridors -> winding corridors
exactly 3 dead ends -> 3 dead ends
all round rooms -> round rooms throughout
the key to the vat in the lab -> 1 VAT room behind a locked door; 1 key LAB room
a vat with a shop before it -> 1 VAT room; 1 SHOP room; shop leads to vat
not much ammo -> fewer items (x0.5)
a big lab with a few small ones -> 1 large LAB room; 3 small LAB rooms; \
lab leads to lab (2), lab (3), lab (4)
a troll fort -> the stronghold theme; 1 boss room holding troll; the monsters are: troll
a crypt, no undead -> the crypt theme; no undead
a few traps -> 2 to 4 traps
one really good treasure -> 1 treasure room
a lab for one evening -> 1 LAB room
more than one way in -> a back way out
a lake in the centre -> a lake in the middle of the floor
keep with a library -> the stronghold theme; 1 LIBRARY room
a lab, an office next door -> 1 LAB room; 1 OFFICE room; lab leads to office
# What goes without saying
a fort with a gatehouse -> the stronghold theme; 1 entrance GATEHOUSE room
a lab, then a lobby -> 1 LAB room; 1 LOBBY room; lab leads to lobby
an arena. A robot boss -> 1 boss ARENA room holding robot
a haunted manor -> the stronghold theme; the monsters are: ghost
a boss at the very centre, 3 rooms -> 3 rooms in all; 1 boss room in the middle
12 rooms lvl 5 -> depth 5; 12 rooms in all
nine rectangular rooms -> 9 rooms in all; rectangular rooms throughout
a lab and a vat; lab needs a key -> 1 LAB room behind a locked door; 1 VAT room
a ring of 8 rooms -> 8 rooms in all; 1 loop; no dead ends; no bosses
a volcanic cave -> the cave theme; the cave layout; a river of lava across the floor
a volcanic cave, no pits -> the cave theme; the cave layout; no pits
# Asides
lots of loops so the player can always run away -> more loops (x3)
a lab, since I forgot to prep -> 1 LAB room
a lab, nothing scary -> 1 LAB room
# The room that a floor is called after
an abandoned mint -> the stronghold theme; 1 MINT room; the monsters are: giant spider, giant rat
rats and bats in a granary -> the stronghold theme; 1 GRANARY room; the monsters are: rat, bat
an orc-held castle -> the stronghold theme; the monsters are: orc
a halfling burrow invaded by rats -> the cave theme; the cave layout; the monsters are: rat
a zombie hospital -> the monsters are: zombie
a black dragon's lair -> the cave theme; 1 boss room holding black dragon
# Names
a robing room -> 1 ROBING ROOM
a teleporter lab -> more LAB rooms (x3)
drowned sailors -> the stronghold theme; the monsters are: drowned sailor
a judge boss -> 1 boss room holding judge
a vat, something big in the lab -> 1 VAT room; 1 LAB room holding unknown horror
a river of lava -> the cave theme; a river of lava across the floor
a ship with two holds -> 2 STORAGE rooms (hold)
big rooms with pillars -> large pillared rooms throughout
# As keyboards and editors leave it
"two labs" -> 2 LAB rooms
**two** _labs_ -> 2 LAB rooms
two\u00a0labs -> 2 LAB rooms
\uff12 \uff4c\uff41\uff42\uff53 -> 2 LAB rooms
two labs\u2014no water\u2026 -> 2 LAB rooms; no water
"""

# The text, what is still understood, and a part of each complaint.
IGNORED = [
    ("two lbas", "", ['"two lbas" was not understood. Did you mean "labs"?']),
    ("a stroage room", "", ['"storage"']),
    ("two gaurd rooms", "2 rooms", ['"gaurd"']),
    ("a kitchne", "", ['"kitchen"']),
    ("no monstres", "", ['"monsters"']),
    ("larg", "", ['"large"']),
    ("twelv rooms", "", ['"twelve"']),
    ("a large dungoen", "a large floor", ['"dungeon"']),
    ("a small zorbery", "1 small ZORBERY room", ["taken as a kind of room"]),
    ("round monsters", "monsters as usual", ['"round"']),
    ("a 9x7x4 lab", "1 LAB room", ["both sides"]),
    ("seed 7", "", ["--seed"]),
    ("-3 rooms", "", ["whole numbers"]),
    ("2.5 rooms", "", ["whole numbers"]),
    ("9" * 5000 + " rooms", "", ["whole numbers"]),
    ("twelve", "", ['"twelve"']),
    ("no", "", ['"no"']),
    ("una mazmorra con dos salas", "", ['"una mazmorra con dos salas"']),
    ("большой этаж 大きな 🐉", "", ['"большой этаж 大きな"']),
    ("\x1b[31m\x00\u202e\ud800", "", ["\\x1b", "\\x00\\u202e\\ud800"]),
    ("{0} %s $(ls)", "", ["{", "%", "ls"]),
]

UNMET = [
    ("two hexagonal labs", "2 LAB rooms", "a room is rectangular"),
    ("no flying monsters", "", "none at all"),
    ("small and large", "a large floor", '"small" and "large" disagree, so the later holds.'),
    ("10 rooms, 20 rooms", "20 rooms in all", "the later holds"),
    ("small, 40 rooms", "a small floor; 40 rooms in all", "small is 3 to 7 rooms"),
    ("no labs, two labs", "2 LAB rooms; no other LAB rooms", '"no labs" and "two labs"'),
    ("no boss. A boss.", "1 boss room; no bosses", "disagree"),
    ("no locks, a locked lab", "1 LAB room behind a locked door; 1 lock", "disagree"),
    ("three loops, no loops", "no loops", "the later holds"),
    ("no loops, more loops", "no loops", "the number holds"),
    ("use my rooms, don't use my rooms", "no stored rooms", "the later holds"),
    ("a crypt. A facility.", "the crypt theme", "the first holds"),
    ("a small large lab", "1 large LAB room", "the later holds"),
    ("teleporters", "", "--split"),
    ("no steam vents", "", "tables of the theme"),
    ("a 500x3 hall", "1 HALL room", "2 to 100 squares"),
    ("a round 3x3 lab", "1 LAB room of 3 by 3", "needs 5 squares"),
    ("two entrances", "1 entrance room; a back way out", "one entrance"),
    ("a locked entrance", "1 entrance room", "cannot be locked"),
    ("no exit", "", "every floor has an exit"),
    ("no rooms", "", "needs rooms"),
    ("0 rooms", "", "needs rooms"),
    ("boss not behind a locked door", "1 boss room", "whole floor"),
    ("no round rooms", "", "edit the kinds"),
    ("don't use my labs", "", "all stored rooms or none"),
]


@pytest.mark.parametrize("word", ["bones", "fits", "wizard's", "barge", "lard", "salve", "dairy"])
def test_a_true_word_is_not_taken_for_a_slip(word):
    assert "Did you mean" not in " ".join(read(f"a tomb, {word}").ignored)


def test_a_stored_kind_is_a_room_and_picks_no_theme():
    assert theme_in("a small tomb", ["TOMB"]) is None
    assert said(read_words("a small tomb", load_theme(), ["TOMB"])) == "1 small TOMB room"


def test_starter_rooms_have_no_say():
    wishes = read_words("a small tomb", load_theme(theme_in("a small tomb")), ["TOMB"])
    assert (wishes.size, wishes.room_wishes) == ("small", [])


def test_hidden_treasure_is_the_only_treasure_unless_more_is_asked_for():
    assert read("a secret treasure room").amounts == {"treasure": 0}
    assert read("a secret treasure room, lots of treasure").amounts["treasure"] == 2
    assert read("a secret room").amounts == {}


def said(wishes):
    """What was understood, but for the place's name and the theme that needs no choosing."""
    passed = ("the facility theme", "the place: ")
    return "; ".join(wish for wish in wishes.understood if not wish.startswith(passed))


def read(text):
    return read_words(text, load_theme(theme_in(text, OWN)), OWN)


@pytest.mark.parametrize(
    ("text", "understood"), [line.split(" -> ") for line in CLEAR.split("\n") if " -> " in line]
)
def test_clear_words_are_understood_whole(text, understood):
    wishes = read(text)
    assert (said(wishes), wishes.ignored, wishes.unmet) == (understood, [], [])
    assert f"the {theme_in(text, OWN) or 'facility'} theme" in wishes.understood


@pytest.mark.parametrize(("text", "understood", "parts"), IGNORED, ids=lambda v: ascii(v)[:30])
def test_unknown_words_are_reported_and_spoil_nothing_else(text, understood, parts):
    wishes = read(text)
    assert said(wishes) == understood
    assert [part for part in parts if part not in " ".join(wishes.ignored)] == []
    assert wishes.unmet == []


@pytest.mark.parametrize(("text", "understood", "part"), UNMET)
def test_wishes_that_cannot_be_met_are_reported(text, understood, part):
    wishes = read(text)
    assert said(wishes) == understood
    assert len(wishes.unmet) == 1
    assert part in wishes.unmet[0]
    assert wishes.ignored == []
