# The watch takes a smuggler: from the first grab to the rope
rules: gurps
fighters:
  Ines: {st: 12, dx: 13, ht: 11, skills: {judo: 14, wrestling: 14}}
  Marek:
    st: 13
    dx: 11
    ht: 11
    skills: {brawling: 12}
    items:
      knife: {hand: right_hand, skill: 12, damage: thr-1 imp, reach: C}
moves:
  - by: Ines
    do: grapple
    at: right_arm
    rolls: {Ines.attack: [2, 3, 5]}
    expect: {targets: {Ines.attack: 13}, turn: Marek}
  - by: Marek
    do: defend
    with: dodge
    rolls: {Marek.defense: [4, 3, 4]}
    expect: {grapples: {Ines>Marek@right_arm: grappled}}
  - by: Marek
    do: break_free
    rolls: {Marek.contest: [3, 3, 4], Ines.contest: [5, 2, 4]}
    expect: {targets: {Marek.contest: 13, Ines.contest: 18}}
  - by: Ines
    do: arm_lock
    rolls: {Ines.attack: [1, 4, 4]}
  - by: Marek
    do: defend
    with: parry
    rolls: {Marek.defense: [6, 2, 4]}
    expect: {grapples: {Ines>Marek@right_arm: locked}}
  - by: Marek
    do: attack
    with: kick
    rolls: {Marek.attack: [5, 5, 3]}
  - by: Ines
    do: lock_damage
    rolls: {Ines.contest: [1, 2, 4], Marek.contest: [4, 5, 4], Marek.knockdown: [2, 3, 4]}
    expect:
      fighters: {Marek: {hp: 6, holding: [], conditions: ["crippled:right_arm"]}}
  - by: Ines
    do: takedown
    rolls: {Ines.contest: [3, 2, 4], Marek.contest: [6, 1, 4]}
    modifiers: [{roll: Marek.contest, value: -1, reason: wet cobbles}]
    expect: {fighters: {Marek: {posture: lying}}}
  - by: Marek
    do: break_free
    rolls: {Marek.contest: [1, 3, 3], Ines.contest: [4, 4, 4]}
    expect: {targets: {Ines.contest: 22}}
  - by: Ines
    do: pin
    rolls: {Ines.contest: [2, 5, 3], Marek.contest: [6, 5, 3]}
    expect: {grapples: {Ines>Marek: pinned}}
  - by: Marek
    do: break_free
    rolls: {Marek.contest: [2, 2, 4], Ines.contest: [6, 3, 4]}
    expect: {targets: {Ines.contest: 23}, grapples: {Ines>Marek: pinned}}
  - by: Ines
    do: bind
    expect: {grapples: {Ines>Marek: bound}}
