# A pit fighter swings one foe at another
rules: exalted
house_rules: {slam_accuracy: -1, slam_damage: 3}
fighters:
  Boulder: {strength: 5, dexterity: 3, stamina: 4, martial_arts: 3, athletics: 1, can_carry: true}
  Eel: {dexterity: 4, martial_arts: 2, dodge: 3, active_charms: [flow_like_blood]}
  Spearman:
    kind: mortal
    dodge: 2
    hex: [1, 0]
    weapons:
      spear: {pool: 6, damage: 6, type: lethal}
grapples:
  - {holder: Boulder, held: Eel, owed: option}
moves:
  - {by: Boulder, do: slam, target: Spearman}
  - by: Spearman
    do: defend
    with: dodge
    rolls: {Boulder.attack: [10, 7, 6, 3, 2], Boulder.damage: 3}
    expect: {targets: {Boulder.damage: 7}, fighters: {Spearman: {bashing: 3}}}
  - {by: Spearman, do: attack, target: Boulder, with: spear, careless: true}
  # Anyone else would take the thrust in Boulder's place.
  - {by: Boulder, do: defend, with: cover, rolls: {Spearman.attack: 1}, expect: {fighters: {Eel: {lethal: 0}}}}
  - {by: Spearman, do: pass, expect: {turn: Eel, tick: 6}}
  - {by: Eel, do: struggle, intend: break, rolls: {Boulder.control: 4, Eel.control: 4}}
  - {by: Eel, do: crush, expect: {refused: struggle}}
  - {by: Eel, do: break, expect: {grapples: {Eel>Boulder: free}, turn: Spearman, tick: 8}}
