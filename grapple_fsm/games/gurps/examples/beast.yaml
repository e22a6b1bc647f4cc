# A crocodile bites a ferryman's leg and keeps hold
rules: gurps
fighters:
  Crocodile:
    st: 16
    dx: 11
    ht: 12
    sm: 1
    arms: 0
    dr: {all: {natural: 2}}
    attacks: {jaws: {skill: 13, damage: thr cut, part: mouth}}
    hex: [1, 0]
  Osric:
    st: 13
    hp: 14
    items: {gaff: {hand: right_hand, skill: 12, damage: thr+1 imp, reach: "C,1"}}
moves:
  - by: Crocodile
    do: attack
    with: jaws
    at: left_leg
    hold: true
    rolls: {Crocodile.attack: 9}
    expect: {targets: {Crocodile.attack: 11}}
  - by: Osric
    do: defend
    with: parry
    item: gaff
    strike: true
    rolls: {Osric.defense: 13, Crocodile.damage: 1}
    expect:
      grapples: {Crocodile>Osric@left_leg: grappled}
      fighters: {Osric: {hp: 11}}
  - by: Osric
    do: break_free
    rolls: {Osric.contest: 10, Crocodile.contest: 12}
    expect: {targets: {Osric.contest: 13, Crocodile.contest: 21}}
  - by: Crocodile
    do: worry
    rolls: {Crocodile.damage: 1}
    expect: {fighters: {Osric: {hp: 8}}}
  - by: Osric
    do: attack
    with: gaff
    at: vitals
    all_out: determined
    rolls: {Osric.attack: 8}
    expect: {targets: {Osric.attack: 10}}
  - by: Crocodile
    do: defend
    with: dodge
    rolls: {Crocodile.defense: 12, Osric.damage: 4, Crocodile.knockdown: 12}
    expect:
      targets: {Crocodile.knockdown: 7}
      grapples: {Crocodile>Osric: free}
      fighters: {Crocodile: {hp: 7, conditions: [unconscious]}}
