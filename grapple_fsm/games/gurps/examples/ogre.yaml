# An ogre's bear hug, in a battle that another program runs
rules: gurps
turns: free
positions: false
fighters:
  Ogre: {st: 21, dx: 10, ht: 12, sm: 1, skills: {wrestling: 12}}
  Tamsin: {st: 11, dx: 12, ht: 12, dr: {torso: {flexible: 2}}}
moves:
  - {by: Ogre, do: grapple, rolls: {Ogre.attack: 9}, expect: {targets: {Ogre.attack: 13}}}
  - {by: Tamsin, do: defend, with: dodge, rolls: {Tamsin.defense: 12}}
  - {by: Tamsin, do: other, note: shouts for help}
  - by: Ogre
    do: choke
    rolls: {Ogre.contest: 11, Tamsin.contest: 10}
    expect:
      targets: {Ogre.contest: 18, Tamsin.contest: 12}
      grapples: {Ogre>Tamsin: choked}
      fighters: {Tamsin: {hp: 8}}
  - by: gm
    do: injure
    target: Ogre
    damage: 6
    type: imp
    reason: a crossbow bolt from the wall
    rolls: {Ogre.knockdown: 14}
    expect: {fighters: {Ogre: {hp: 9, conditions: [stunned]}}}
  - by: Tamsin
    do: break_free
    rolls: {Tamsin.contest: 4, Ogre.contest: 17}
    expect:
      targets: {Tamsin.contest: 11, Ogre.contest: 24}
      grapples: {Ogre>Tamsin: free}
      fighters: {Tamsin: {fp: 11, conditions: []}}
