# A monk takes a bandit chief alive, under a crossbow
rules: exalted
fighters:
  Sable: {strength: 3, dexterity: 4, stamina: 3, martial_arts: 4, dodge: 2, essence: 3}
  Korrin: {strength: 4, dexterity: 3, stamina: 4, martial_arts: 3, armor: {bashing: 4, lethal: 2}, hex: [1, 0]}
  Lookout:
    kind: mortal
    hex: [8, 0]
    tick: 7
    weapons:
      crossbow: {pool: 6, damage: 5, type: lethal, speed: 6}
moves:
  - {by: Sable, do: clinch, target: Korrin, stunt: 1}
  # Korrin grapples back, and comes out on top.
  - by: Korrin
    do: defend
    with: grapple
    rolls: {Sable.attack: [9, 8, 7, 6, 5, 4, 3, 2, 2], Korrin.attack: [10, 10, 8, 5, 3, 3, 1]}
    expect: {grapples: {Korrin>Sable: grappled}, turn: Korrin}
  - by: Korrin
    do: crush
    rolls: {Korrin.damage: [10, 7, 4]}
    expect: {fighters: {Sable: {bashing: 2}}, tick: 6}
  - {by: Sable, do: charm, name: First Martial Arts Excellency, type: reflexive, dice: 3}
  - by: Sable
    do: struggle
    rolls: {Sable.control: 6, Korrin.control: 3}
    expect: {targets: {Sable.control: 10}, grapples: {Sable>Korrin: grappled, Korrin>Sable: free}}
  - {by: Sable, do: cover, expect: {turn: Lookout, tick: 7}}
  - {by: Lookout, do: attack, target: Sable, with: crossbow, careless: true}
  # The bolt falls short of Sable's DV, and finds the chief.
  - by: Sable
    do: defend
    with: cover
    rolls: {Lookout.attack: [9, 7, 6, 4, 2, 2], Lookout.damage: 2}
    expect: {fighters: {Korrin: {lethal: 2}}}
  - {by: gm, do: leave, target: Lookout, reason: bolts after shooting the chief}
  - {by: Korrin, do: struggle, intend: break, rolls: {Sable.control: 5, Korrin.control: 3}}
  - {by: Sable, do: hold}
  - {by: Korrin, do: struggle, rolls: {Sable.control: 3, Korrin.control: 3}, expect: {turn: Sable}}
  - {by: Sable, do: hold, expect: {grapples: {Sable>Korrin: pinned}}}
  # A tie, which tables settle in different ways.
  - {by: Korrin, do: struggle, rolls: {Sable.control: 2, Korrin.control: 3}, expect: {turn: Korrin}}
  - {by: Korrin, do: struggle, rolls: {Sable.control: [10, 8, 6, 5, 4, 3, 1], Korrin.control: [6, 5, 4, 3, 2, 1]}}
  - {by: Sable, do: bound, expect: {grapples: {Sable>Korrin: bound}, tick: 36}}
