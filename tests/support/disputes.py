"""Small fights to argue about."""

from grapple_fsm.files.fight import parse_fight
from grapple_fsm.review.play import play

LOCK = """
rules: gurps
fighters: {Anna: {st: 12, skills: {judo: 14}}, Bors: {st: 12}}
order: [Anna, Bors]
moves:
  - {by: Anna, do: grapple, at: right_arm, rolls: {Anna.attack: 10}}
  - {by: Bors, do: defend, with: dodge, rolls: {Bors.defense: 12}}
  - {by: Bors, do: pass}
  - {by: Anna, do: arm_lock, rolls: {Anna.attack: 11}}
  - {by: Bors, do: defend, with: dodge, rolls: {Bors.defense: 13}}
  - {by: Bors, do: break_free, rolls: {Bors.contest: 8, Anna.contest: 14}}
  - {by: Anna, do: lock_damage, rolls: {Bors.contest: 10, Anna.contest: 9}}
"""

# Jade's pool is 6 and Ox's 4. The crush is 3 + 2 net successes against a soak of 2: 3 dice.
CLINCH = """
rules: exalted
fighters: {Jade: {strength: 3, dexterity: 3, martial_arts: 3}, Ox: {martial_arts: 2}}
grapples: [{holder: Jade, held: Ox}]
moves:
  - {by: Ox, do: struggle, rolls: {Jade.control: [7, 8, 9, 1, 2, 3], Ox.control: [1, 2, 3, 7]}}
  - {by: Jade, do: crush, rolls: {Jade.damage: [7, 2, 3]}}
  - {by: Ox, do: struggle, rolls: {Jade.control: 2, Ox.control: 2}}
"""


def fight_file(text, *edits):
    """Each edit is a piece of the text, and what replaces it."""
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return parse_fight(text.encode(), "fight.yaml", half_remembered=True)


def history(text, *edits):
    played = play(fight_file(text, *edits), "fight")
    assert played.ok, list(played.problems("fight.yaml"))
    return played.draft
