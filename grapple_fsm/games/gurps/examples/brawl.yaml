# A brawl on the quay: a slam, a throw, a shove and a sweep
rules: gurps
house_rules:
  custom_moves:
    fish_slap: {roll: [dx], against: [dx], on_success: {stun: true}}
fighters:
  Imke: {dx: 13, skills: {judo: 14}}
  Dov: {st: 13, dx: 11, skills: {brawling: 13}, hex: [3, 0]}
  Ruan: {st: 12, skills: {sumo: 12}, hex: [0, 1]}
moves:
  - {by: Imke, do: all_out_defense, with: parry}
  - by: Dov
    do: slam
    target: Imke
    rolls: {Dov.attack: 10}
    expect: {targets: {Dov.attack: 13}}
  - by: Imke
    do: defend
    with: parry
    rolls: {Imke.defense: 11}
    expect: {targets: {Imke.defense: 12}}
  - {by: Ruan, do: evaluate, target: Imke}
  - by: Imke
    do: judo_throw
    target: Dov
    to: [1, 0]
    rolls: {Imke.attack: 9}
  - by: Dov
    do: defend
    with: dodge
    rolls: {Dov.defense: 13, Dov.stun: 8}
    expect: {fighters: {Dov: {posture: lying, hex: [1, 0], conditions: []}}}
  - {by: Dov, do: posture, to: kneeling}
  - by: Ruan
    do: grapple
    target: Imke
    rolls: {Ruan.attack: 12}
    expect: {targets: {Ruan.attack: 13}}
  - {by: Imke, do: defend, with: dodge, rolls: {Imke.defense: 15}}
  - by: Imke
    do: break_free
    all_out: strong
    rolls: {Imke.contest: 5, Ruan.contest: 16}
    expect:
      targets: {Imke.contest: 12, Ruan.contest: 19}
      grapples: {Ruan>Imke: free}
  - {by: Dov, do: posture, to: standing}
  - by: Ruan
    do: shove
    target: Imke
    rolls: {Ruan.attack: 8, Ruan.damage: 4, Imke.balance: 9}
    expect: {fighters: {Imke: {hex: [1, 0], posture: standing}}}
  - by: Imke
    do: sweep
    target: Ruan
    rolls: {Imke.attack: 10}
    expect: {targets: {Imke.attack: 11}}
  - by: Ruan
    do: defend
    with: dodge
    rolls: {Ruan.defense: 12, Imke.contest: 6, Ruan.contest: 13}
    expect:
      targets: {Imke.contest: 11, Ruan.contest: 14}
      fighters: {Ruan: {posture: lying}}
  - by: Dov
    do: attack
    target: Imke
    with: knee
    at: groin
    telegraphic: true
    rolls: {Dov.attack: 12}
    expect: {targets: {Dov.attack: 13}}
  - by: Imke
    do: defend
    with: parry
    rolls: {Imke.defense: 14, Dov.damage: 2}
    expect: {fighters: {Imke: {hp: 7}}}
  - {by: Ruan, do: posture, to: sitting}
  - by: Imke
    do: custom
    name: fish_slap
    target: Dov
    rolls: {Imke.contest: 6, Dov.contest: 12}
    expect:
      targets: {Imke.contest: 7}
      fighters: {Dov: {conditions: [stunned]}}
