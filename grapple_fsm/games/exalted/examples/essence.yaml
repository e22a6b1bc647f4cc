# A courier spends her last motes against a bounty hunter's gauntlets
rules: exalted
house_rules: {dice_cap: true}
fighters:
  Harrier:
    strength: 4
    stamina: 3
    martial_arts: 3
    motes: 6
    clinch_weapon: {speed: 5, accuracy: 1, damage: 2, type: lethal}
  Linnet: {dexterity: 4, martial_arts: 2, dodge_dv: 4, motes: 9, willpower: 2, hex: [1, 0], tick: 7}
moves:
  - {by: Harrier, do: clinch, target: Linnet}
  - by: Linnet
    do: charm
    name: Reed Bends Low
    type: reflexive
    applies: dv
    dice: 3
    cost: {motes: 3}
    expect: {fighters: {Linnet: {motes: 6}}}
  # DV 4, + 1 rolled for the charm, + 2 for vaulting a cart. Six successes would have caught her.
  - by: Linnet
    do: defend
    with: dodge
    stunt: 2
    rolls: {Linnet.charm: [9, 5, 2], Harrier.attack: 6}
    expect: {targets: {Harrier.attack: 8}, grapples: {Harrier>Linnet: free}, tick: 5}
  - {by: Harrier, do: charm, name: Closing Talon, type: supplemental, successes: 2, cost: {motes: 4}}
  - {by: Harrier, do: clinch, target: Linnet}
  - by: Linnet
    do: defend
    with: dodge
    rolls: {Harrier.attack: [10, 8, 6, 5, 4, 3, 2, 2]}
    expect: {grapples: {Harrier>Linnet: grappled}, tick: 10}
  - {by: Linnet, do: struggle, rolls: {Harrier.control: 4, Linnet.control: 3}}
  # The gauntlets make the crush lethal, and bring the clinch up every five ticks.
  - {by: Harrier, do: crush, rolls: {Harrier.damage: 2}, expect: {fighters: {Linnet: {lethal: 2}}, tick: 15}}
  # Four successes count as eight dice, and her cap is six.
  - {by: Linnet, do: charm, name: Oiled Wrist, type: reflexive, successes: 4, cost: {motes: 6}, expect: {refused: charm}}
  - by: Linnet
    do: charm
    name: Oiled Wrist
    type: reflexive
    successes: 3
    cost: {motes: 6, willpower: 1}
    expect: {fighters: {Linnet: {motes: 0, willpower: 1}}}
  # He has two motes left.
  - {by: Harrier, do: charm, name: Closing Talon, type: reflexive, successes: 2, cost: {motes: 4}, expect: {refused: charm}}
  - by: Linnet
    do: struggle
    stunt: 1
    rolls: {Harrier.control: 4, Linnet.control: 2}
    expect: {targets: {Linnet.control: 6}, grapples: {Linnet>Harrier: grappled}}
  - {by: Linnet, do: throw, rolls: {Harrier.knockdown: [8, 4, 1]}, expect: {fighters: {Harrier: {posture: prone}}, tick: 20}}
