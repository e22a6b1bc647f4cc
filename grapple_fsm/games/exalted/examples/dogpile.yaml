# Three of the watch pile onto a smith
rules: exalted
join_battle: true
rolls: {Recruit.join_battle: 3, Sergeant.join_battle: 2, Corporal.join_battle: 2, Anvil.join_battle: 1}
fighters:
  Recruit: {kind: mortal, martial_arts: 1}
  Sergeant: {kind: mortal, strength: 3, martial_arts: 3}
  Corporal: {kind: mortal, strength: 3, martial_arts: 1}
  Anvil: {strength: 5, stamina: 4, martial_arts: 2}
moves:
  - {by: Recruit, do: clinch, target: Anvil}
  - {by: Anvil, do: defend, with: dodge, rolls: {Recruit.attack: [10, 8, 2]}}
  # The best grappler leads the side, so the grapple changes hands.
  - {by: Sergeant, do: join, target: Anvil, expect: {grapples: {Sergeant>Anvil: grappled}}}
  - {by: Corporal, do: join, target: Anvil, expect: {turn: Anvil, tick: 6}}
  - by: Anvil
    do: struggle
    rolls: {Sergeant.control: 4, Anvil.control: 3}
    expect: {targets: {Sergeant.control: 8, Anvil.control: 7}}
  - {by: Sergeant, do: move, to: [1, 0], expect: {fighters: {Recruit: {hex: [1, 0]}}}}
  - {by: Recruit, do: withdraw}
  - by: Anvil
    do: struggle
    rolls: {Sergeant.control: 2, Anvil.control: [10, 9, 8, 7, 4, 4, 2]}
    expect: {targets: {Sergeant.control: 7}, grapples: {Anvil>Sergeant: grappled}}
  - by: Anvil
    do: throw
    rolls: {Sergeant.knockdown: [8, 3]}
    expect: {fighters: {Sergeant: {hex: [6, 0], posture: prone}}, turn: Recruit, tick: 18}
