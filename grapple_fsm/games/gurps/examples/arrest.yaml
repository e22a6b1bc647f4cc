# An arrest: a knife taken away, an arm locked, and handcuffs
rules: gurps
fighters:
  Officer: {st: 12, dx: 12, ht: 12, skills: {judo: 14, handcuffing: 14}}
  Burglar:
    dx: 12
    skills: {escape: 13}
    items: {knife: {hand: right_hand, skill: 11, damage: thr imp, reach: C}}
    hex: [1, 0]
moves:
  - by: Officer
    do: grapple
    item: knife
    rolls: {Officer.attack: 9}
    expect: {targets: {Officer.attack: 10}}
  - {by: Burglar, do: defend, with: dodge, rolls: {Burglar.defense: 11}}
  - {by: Burglar, do: break_free, rolls: {Burglar.contest: 9, Officer.contest: 10}}
  - by: Officer
    do: disarm
    rolls: {Officer.contest: 8, Burglar.contest: 14}
    expect: {fighters: {Burglar: {holding: []}}, grapples: {Officer>Burglar: free}}
  - {by: Burglar, do: attack, rolls: {Burglar.attack: 10}}
  - {by: Officer, do: defend, with: parry, rolls: {Officer.defense: 8}}
  - {by: Officer, do: arm_lock, at: right_arm, rolls: {Officer.attack: 11}}
  - by: Burglar
    do: defend
    with: dodge
    rolls: {Burglar.defense: 13}
    expect: {grapples: {Officer>Burglar@right_arm: locked}}
  - {by: Burglar, do: other, note: calls for a lawyer}
  - {by: Officer, do: lock_damage, pain: true, rolls: {Officer.contest: 9, Burglar.contest: 9}}
  - by: Officer
    do: cuff
    rolls: {Officer.contest: 10, Burglar.contest: 9}
    expect: {targets: {Officer.contest: 14, Burglar.contest: 8}}
  - {by: Burglar, do: break_free, rolls: {Burglar.contest: 8, Officer.contest: 11}}
  - by: Officer
    do: cuff
    rolls: {Officer.contest: 7, Burglar.contest: 12}
    expect: {grapples: {Officer>Burglar: bound}}
  - {by: Burglar, do: slip_bonds, expect: {refused: escape}}
  - by: Burglar
    do: slip_bonds
    allow: a hairpin was ready in her sleeve
    rolls: {Burglar.escape: 7}
    expect: {targets: {Burglar.escape: 8}, grapples: {Officer>Burglar: free}}
