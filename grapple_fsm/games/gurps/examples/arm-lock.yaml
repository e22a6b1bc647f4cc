# A contested arm lock: is the holder at +9, or at +4?
# Move 1 turns on the house rule `lock_bonus`. With `replaces`, Bors gets loose.
rules: gurps
fighters:
  Anna: {st: 12, dx: 12, skills: {judo: 14}}
  Bors: {st: 12, dx: 11, skills: {brawling: 12}}
order: [Bors, Anna]
grapples:
  - {holder: Anna, held: Bors, at: right_arm, hands: 2, state: locked}
moves:
  - by: Bors
    do: break_free
    rolls: {Bors.contest: 8, Anna.contest: 14}
    expect:
      targets: {Bors.contest: 12, Anna.contest: 21}
      grapples: {Anna>Bors: locked}
  - by: Anna
    do: attack
    with: kick
    rolls: {Anna.attack: 13}
  - by: Bors
    do: break_free
    rolls: {Bors.contest: 10, Anna.contest: 11}
    expect: {targets: {Bors.contest: 11}}
  - by: Anna
    do: lock_damage
    rolls: {Anna.contest: 9, Bors.contest: 10}
    expect: {fighters: {Bors: {hp: 9}}}
  - by: Anna
    do: takedown
    rolls: {Anna.contest: 10, Bors.contest: 12}
    expect: {fighters: {Bors: {posture: lying}}}
