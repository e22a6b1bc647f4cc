"""Short scenes that between them turn on every number of both games.

A attacks or holds, and B answers. Unless a move gives its rolls, an attack hits, a defence fails
and A wins a contest.
"""

from typing import NamedTuple

from grapple_fsm.engine import opening
from grapple_fsm.engine.dice.named import Thrown
from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.judging import fold
from grapple_fsm.files.fight import fight_from
from grapple_fsm.files.moves import move_from
from grapple_fsm.files.said_move import said_fields, words_of
from grapple_fsm.review.attempts import attempt


class Middling:
    def throw(self, name, dice):
        if dice.sides == 10:
            faces = ((10, 7, 8, 3) if name.fighter == "A" else (7, 2, 3, 4)) * dice.size
        elif name.purpose in ("attack", "damage") or name.fighter == "A":
            faces = (3, 2, 2) * dice.size
        else:
            faces = (5, 5, 5) * dice.size
        return Thrown(dice.result(faces[: dice.size]), faces[: dice.size], "given")


class Scene(NamedTuple):
    opening: dict
    moves: tuple[str, ...]

    def played(self, **numbers):
        """The opening's events, then each move's state before it, move, roller and attempt."""
        house_rules = self.opening.get("house_rules", {}) | numbers
        file = fight_from(self.opening | {"house_rules": house_rules})
        rules, events = file.rules, opening.opening_events(file.rules, file.setup, Middling())
        fight, steps = fold(None, events), []
        for said in self.moves:
            move = move_from(rules, fight, said_fields(rules, fight, words_of(said)))
            roller = Given(move.rolls, Middling())
            steps.append((fight, move, roller, judged := attempt(rules, fight, move, roller)))
            fight = judged.fight
        return events, steps


def _scenes_of(rules, **cast):
    def scene(*moves, grip=None, **fields):
        """A capitalised keyword changes that fighter or adds one, and `grip` is A's on B."""
        names = dict.fromkeys([*cast, *(key for key in fields if key.isupper())])
        fighters = {name: cast.get(name, {}) | fields.pop(name, {}) for name in names}
        grapples = [] if grip is None else [{"holder": "A", "held": "B", **grip}]
        return Scene({"rules": rules, "fighters": fighters, "grapples": grapples, **fields}, moves)

    return scene


def _gurps():
    skills = {"judo": 16, "wrestling": 16, "karate": 16, "sumo": 16}
    scene = _scenes_of("gurps", A={"st": 14, "dx": 14, "skills": skills}, B={"st": 12})
    dodge, parry, take = (f"B defend --with {how}" for how in ("dodge", "parry", "none"))
    punch, untrained = "A attack B", {"skills": {}}
    only = {skill: {"skills": {skill: 16}} for skill in ("judo", "wrestling", "boxing")}
    lock, leg_lock = ({"state": "locked", "at": at} for at in ("right_arm", "right_leg"))

    def armed(damage, **item):
        weapon = {"hand": "right_hand", "skill": 18, "damage": damage, "reach": "C,1", **item}
        return {"items": {"weapon": weapon}}

    def injure(damage, more="", **fields):
        return scene(f"gm injure B --damage {damage} {more} --reason x", **fields)

    def struggle(grip, *more, **fields):
        return scene("B break_free", *more, grip=grip, turn="B", **fields)

    places = "right_arm right_leg right_hand right_foot neck face skull vitals groin"
    options = [
        *(f"--at {at}" for at in places.split()),
        *(f"--with {strike}" for strike in ("kick", "kick --back-kick", "elbow --at face", "knee")),
        *(f"--all-out {how}" for how in ("determined", "strong")),
        *(f"--committed {how}" for how in ("determined", "strong")),
        *("--with head_butt", "--rapid-strike", "--deceptive 1", "--wild-swing", "--telegraphic"),
        "--from side",
    ]
    yield from (scene(f"{punch} {option}", dodge) for option in options)
    for posture in ("kneeling", "lying", "sitting", "crawling"):
        yield scene("A grapple B", dodge, A={"posture": posture}, B={"posture": posture})
        yield scene("A evade B", B={"posture": posture})
    for level in (8, 10):
        yield scene(punch, dodge, B={"posture": "lying", "skills": {"ground_fighting": level}})
    yield scene(f"{punch} --from behind", dodge, B={"behind": ["A"]})
    yield scene(f"{punch} --with head_butt", A=untrained)
    yield scene(f"{punch} --with stamp", B={"posture": "lying"})
    yield scene(f"{punch} --with knee", dodge, grip={})
    yield scene("A evade B")
    yield scene("A evaluate B", "B pass", "A evaluate B", "B pass", punch)
    yield scene(punch, dodge, A={"feint": {"target": "B", "value": 3}})

    # Defences
    yield scene(punch, dodge, B={"all_out_defense": "dodge", "conditions": ["stunned"]})
    yield scene("B attack A --committed determined", "A defend", punch, dodge, turn="B")
    yield scene(
        *("B attack A --committed determined", "A defend", "A takedown"),
        grip={"at": "right_leg"},
        turn="B",
        house_rules={"all_out_resists": False},
    )
    yield scene(punch, f"{dodge} --retreat 1,0", B={"load": 50})
    yield scene(punch, f"{parry} --retreat 1,0", B={"traits": ["combat_reflexes"]})
    yield scene(f"{punch} --with kick", f"{parry} --retreat 1,0", B=only["boxing"])
    yield scene(f"{punch} --with weapon", parry, A=armed("sw cut"))
    stab = f"{parry} --item weapon"
    yield scene(f"{punch} --all-out double", stab, punch, stab, B=armed("thr imp"))
    yield scene(punch, f"{stab} --strike --roll B.defense=6", B=armed("thr imp"))
    yield scene(f"{punch} --with knee", dodge, grip=lock)
    for defence in (dodge, parry):
        yield scene(punch, defence, grip={"hands": 1}, house_rules={"held_defense": "reduced"})

    # Grips
    yield scene("A grapple B --hands 4", A={"sm": 1, "arms": 4})
    yield scene("A grapple B --item weapon", B=armed("thr imp"))
    yield scene("A grapple B --with legs")
    yield scene("A takedown", grip={"with": "legs"})
    yield scene("A takedown", grip={"with": "legs"}, A={"st": 20})
    yield scene("B attack A", grip={}, turn="B")
    yield scene("B move --to 1,0", grip={}, turn="B", B={"st": 28})
    yield scene("A pin", grip={}, A={"sm": 1, "arms": 4}, B={"posture": "lying"})
    yield scene("A choke", grip={"at": "neck", "hands": 1})
    yield scene("A choke", grip={"at": "neck", "hands": 3}, A={"arms": 3})
    yield scene("A choke", grip={}, A={"sm": 1})
    yield scene("A choke", grip={"choke_hold": True})
    yield scene("A twist", grip={"at": "neck"})
    yield scene("A lock_damage", grip=leg_lock)
    yield scene("A lock_damage", grip=lock | {"hands": 1})
    yield scene("A lock_damage", grip=lock | {"hands": 1}, A={"st": 40})
    yield scene("A lock_damage --pain", grip=lock)
    yield scene("B attack A --with kick", grip=lock | {"pain": 2}, turn="B", B={"dx": 16})
    for skill in (untrained, only["judo"], only["wrestling"]):
        yield scene("A choke_hold B --from behind", A=skill if skill["skills"] else {})
        yield scene("A cuff", grip={"at": "right_arm", "hands": 1}, A=skill)
    yield struggle({}, A={"conditions": ["stunned"]}, B={"arms": 4})
    yield struggle(lock | {"lost_attempts": 1})
    yield struggle({"choke_hold": True}, house_rules={"choke_hold_bonus": "stacks"})
    yield from (struggle({"state": "pinned", "hands": hands}) for hands in (1, 2))
    cuffed = {"state": "bound", "bond": "cuffs"}
    yield scene("A bind", grip={"state": "pinned"})
    yield scene("B slip_bonds", grip=cuffed, turn="B", B={"dx": 18, "escape_at": 0})
    yield scene("B attack A --with kick", grip=cuffed, turn="B")

    # Throws
    apart = {"hex": [4, 0]}
    yield scene("A judo_throw B --damaging", grip={})
    yield scene("A judo_throw B --sacrifice", grip={})
    yield scene("A judo_throw B --sacrifice", dodge, A={"throwable": ["B"]})
    yield scene("A sweep B")
    yield scene("A slam B --tackle", take, B=apart)
    yield scene("A slam B --roll A.attack=9", f"{take} --roll A.damage=5 B.damage=4", B=apart)
    yield scene("A shove B --hands 1", take, A={"st": 30})

    # Moving
    for load in (60, 100, 200, 350, 500):
        yield scene("A move --to 1,0", A={"load": load, "move": 10})
    for posture in ("kneeling", "lying"):
        yield scene("A move --to 1,0", A={"posture": posture})

    # Injury
    yield from (injure(4, f"--type {kind}") for kind in ("cut", "imp", "pi-", "pi+", "pi++"))
    yield from (injure(4, f"--at neck --type {kind}") for kind in ("cr", "cut"))
    yield from (injure(7, f"--at {at}") for at in ("right_arm", "right_hand", "face", "groin"))
    yield injure(4, "--at skull", B={"traits": ["high_pain_threshold"]})
    yield injure(3, "--at vitals --type imp")
    yield injure(7)
    yield injure(24, "--roll B.death=12")
    yield injure(72)
    yield scene(punch, B={"hp_lost": 25}, A={"shock": -2})
    yield scene("A pass", "B attack A", B={"hp_lost": 25})
    yield scene(punch, dodge, B={"hp_lost": 9, "fp_lost": 8})
    yield scene("A choke", grip={"choke_hold": True}, B={"airless": 238})


def _exalted():
    fighter = {"strength": 4, "dexterity": 4, "stamina": 4, "martial_arts": 4, "athletics": 1}
    scene = _scenes_of("exalted", A=fighter, B=fighter | {"dexterity": 3})
    dodge, struggle = "B defend --with dodge", "B struggle"
    later, beside, won = {"tick": 6}, {"hex": [1, 0]}, {"owed": "option", "net_successes": 3}
    hurt = {"lethal": 2, "posture": "prone"}
    leap = {"roll": "dexterity+athletics", "on_success": {"self": {"posture": "prone"}}}
    yield scene("A pass", join_battle=True, A={"wits": 5, "awareness": 5})
    yield scene("A clinch B --stunt 1", f"{dodge} --stunt 1", A=hurt, B=hurt | {"dv_penalty": 1})
    yield scene("A attack B", "B defend --with parry")
    yield scene("A attack B", "B defend --with none")
    yield scene("A clinch B", A=beside)
    yield scene("A pass", "B other --note sings", "A rise", A={"posture": "prone"})
    yield scene("A flow_like_blood", A={"charms": ["flow_like_blood"]})
    yield scene("A custom --name leap", house_rules={"custom_moves": {"leap": leap}})
    charm = "A charm --name Might --type reflexive --successes 4"
    yield scene(charm, house_rules={"dice_cap": True})
    yield scene(*["A hold", struggle] * 3, grip=won)
    yield scene(f"{struggle} --intend break", grip={"last_option": "cover"})
    for reading in ("halves", "ignores_four"):
        for armor in (5, 9):
            plated = {"armor": {"bashing": armor}, "stamina": 0}
            yield scene("A crush", grip=won, B=plated, house_rules={"piercing": reading})
    yield scene("A crush", grip=won, A={"clinch_weapon": {"type": "lethal"}})
    yield from (scene(option, grip=won) for option in ("A wrench", "A throw", "A move --to 2,0"))
    yield scene("A move --to 1,0", A={"dexterity": 0})
    yield scene("A move --how jump --to 10,0", grip=won, A={"can_carry": True})
    for option in ("cover", "slam"):
        for attack in ("C attack A", "C attack A --careless"):
            cover = "A defend --with cover --roll C.attack=1"
            yield scene(attack, cover, grip=later | {"last_option": option}, C={})
    yield scene("C join B", struggle, grip=later, C=beside | {"martial_arts": 1})
    yield scene("C withdraw", grip={"dogpile": ["A", "C"]}, C={})
    yield scene("A untie B", grip={"state": "bound"}, A=beside)


SCENES = {"gurps": list(_gurps()), "exalted": list(_exalted())}
