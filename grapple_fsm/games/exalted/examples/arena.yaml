# A pit fight under the house's own rules
rules: exalted
house_rules:
  hold.penalty: -2
  custom_moves:
    headbutt:
      needs: grip
      roll: [strength+martial_arts-1]
      difficulty: 2
      on_success: {damage: strength+2 bashing}
      on_failure: {trigger: break, self: {posture: prone}}
fighters:
  Champion: {strength: 4, stamina: 3, martial_arts: 3, side: House}
  Eel:
    dexterity: 4
    martial_arts: 2
    tick: 2
    side: Challengers
    modifiers: [{roll: control, value: 2, reason: oiled}]
moves:
  - {by: Champion, do: clinch, target: Eel}
  - {by: Eel, do: defend, with: parry, rolls: {Champion.attack: 5}}
  - {by: Eel, do: struggle, rolls: {Champion.control: 4, Eel.control: 3}, expect: {targets: {Eel.control: 8}}}
  - {by: Champion, do: hold}
  # By the book this would be a tie.
  - {by: Eel, do: struggle, rolls: {Champion.control: 3, Eel.control: 4}, expect: {turn: Champion, owed: option}}
  - by: Champion
    do: custom
    name: headbutt
    rolls: {Champion.attack: 3, Champion.damage: 3}
    expect: {targets: {Champion.attack: 6, Champion.damage: 4}, fighters: {Eel: {bashing: 3}}}
  - {by: gm, do: adjust, target: Eel, set: {modifiers: []}, reason: the sand has soaked up the oil}
  - {by: Eel, do: struggle, rolls: {Champion.control: 2, Eel.control: 4}, expect: {targets: {Eel.control: 5}}}
  # The Storyteller rules on the spot for a shove into the spikes.
  - by: Eel
    do: custom
    rule:
      roll: [dexterity+martial_arts]
      against: [strength+athletics]
      on_success: {damage: 9 lethal, trigger: throw}
    rolls: {Eel.control: 3, Champion.control: 1, Eel.damage: 7}
    expect: {grapples: {Eel>Champion: free}, fighters: {Champion: {conditions: [incapacitated]}}}
