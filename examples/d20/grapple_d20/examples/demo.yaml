# A watch sergeant arrests a cutpurse
rules: d20
house_rules:
  custom_moves:
    headbutt: {roll: [strength], difficulty: 12, on_success: {damage: 1d4+1}}
fighters:
  Marta: {strength: 16, skills: [athletics], grappler: true, hp: 26}
  Finch:
    dexterity: 17
    skills: [acrobatics]
    size: small
    hp: 14
    modifiers: [{roll: contest, move: escape, value: 1, reason: Oiled leathers}]
moves:
  # A tie leaves things as they were.
  - {by: Marta, do: grapple, rolls: {Marta.contest: 11, Finch.contest: 11}, expect: {grapples: {Marta>Finch: free}}}
  - {by: Finch, do: shove, rolls: {Finch.contest: 19, Marta.contest: 4}, expect: {round: 2}}
  - {by: Marta, do: stand, expect: {turn: Marta}}
  - {by: Marta, do: grapple, rolls: {Marta.contest: 15, Finch.contest: 8}}
  - {by: Finch, do: escape, rolls: {Finch.contest: 9, Marta.contest: 12}}
  - {by: Marta, do: pin, rolls: {Marta.contest: 13, Finch.contest: 12}, expect: {grapples: {Marta>Finch: pinned}}}
  - {by: Finch, do: custom, name: headbutt, rolls: {Finch.attack: 14, Finch.damage: 3}, expect: {fighters: {Marta: {hp_left: 22}}}}
  - {by: Marta, do: manacle}
  - {by: Finch, do: escape, rolls: {Finch.escape: 16}, expect: {grapples: {Marta>Finch: bound}}}
