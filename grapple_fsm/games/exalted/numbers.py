"""Every modifier and threshold that a table may change. An id and its value never change."""

from grapple_fsm.engine import Number


def _speed(ticks: int, of: str) -> Number:
    """At 0, one fighter could act for ever with the clock standing still."""
    return Number(ticks, f"The Speed of {of}.", 1)


def _reach(of: str) -> Number:
    return Number(1, f"The yards that {of} reaches.", 0)


def _each(value: int, meaning: str, rule: str | None = None) -> Number:
    return Number(value, meaning, 0, 10, rule)


def _divisor(meaning: str) -> Number:
    return Number(2, meaning, 1, 10)


NUMBERS = {
    "dice.target": Number(7, "The lowest face that is a success.", 2, 9),
    "dice.ten": Number(2, "The successes that a 10 is worth.", 1, 2),
    "dice.ten_on_damage": Number(1, "The successes that a 10 is worth on damage.", 1, 2),
    "dice.prone": Number(-1, "Successes on attack and control rolls, for being prone."),
    "dice.wounds": _each(1, "Dice lost for each point of wound penalty."),
    "dice.stunt": _each(1, "Dice for each point of a stunt."),
    "join_battle.latest": Number(6, "The most ticks that anyone starts behind the best.", 0),
    "clinch.speed": _speed(6, "`clinch`, and of its clock, unless a `clinch_weapon` has its own"),
    "clinch.accuracy": Number(0, "Dice on a `clinch` attack, and on grappling back."),
    "clinch.reach": _reach("`clinch`"),
    "attack.punch_accuracy": Number(1, "A punch's dice beyond Dexterity + Martial Arts."),
    "attack.punch_speed": _speed(5, "a punch"),
    "attack.extra_successes": _each(1, "Raw damage for each success beyond the DV."),
    "defend.unarmed": Number(2, "The Defense of bare hands, in the Parry DV before halving."),
    "defend.least_essence": Number(2, "The lowest Essence that counts in the Dodge DV.", 0),
    "defend.divisor": _divisor("What traits are divided by to make a DV."),
    "defend.wounds": _each(1, "DV lost for each point of wound penalty."),
    "defend.prone": Number(-1, "DV, for being prone."),
    "defend.own_attack": Number(-1, "DV, after one's own `attack` or `clinch`."),
    "defend.stunt": _each(1, "DV for each point of a stunt, with `stunt_dv: added`.", "magic"),
    "struggle.intend_break": Number(-1, "The holder's successes, when the foe means to break."),
    "hold.penalty": Number(-1, "The foe's successes on the control roll after a Hold."),
    "hold.to_pin": Number(2, "The Holds in a row that pin.", 1),
    "hold.strength_from": Number(3, "The Hold in a row from which Strength is the penalty.", 1),
    "hold.per_strength": Number(-1, "The foe's successes then, for each dot of Strength.", -10, 0),
    "crush.net_successes": _each(1, "Raw damage for each net success."),
    "wrench.dice": Number(1, "The dice of lethal damage that a wrench rolls.", 0),
    "throw.yards": _each(1, "The yards of a throw for each dot of Strength."),
    "throw.knockdown": Number(2, "The successes that a thrown foe needs to land standing.", 0),
    "move.least": Number(1, "The yards that anyone can move, however slow or burdened.", 0),
    "move.clinch_divisor": _divisor("What Move is divided by when dragging a foe."),
    "move.jump": _each(2, "The yards of a jump for each dot of Strength + Athletics."),
    "cover.careful": Number(2, "The Defense of a foe whom the attacker means to spare."),
    "cover.careless": Number(0, "The Defense of a foe whom the attacker does not mind hitting."),
    "cover.least_successes": Number(1, "The fewest successes that hit the cover.", 0),
    "cover.careful_percent": Number(50, "A careful attack under this % of DV hits the cover.", 0),
    "cover.careless_percent": Number(100, "A careless one under this % of DV hits the cover.", 0),
    "slam.cover": Number(-2, "The Defense of a foe who is being swung, on top of cover's."),
    "join.speed": _speed(6, "`join`"),
    "join.reach": _reach("`join`"),
    "join.teamwork": _each(1, "Dice for each trained helper in a dogpile."),
    "join.least_martial_arts": Number(1, "The Martial Arts that makes a helper trained.", 0),
    "withdraw.speed": _speed(6, "`withdraw`"),
    "untie.speed": _speed(5, "`untie`"),
    "untie.reach": _reach("`untie`"),
    "untie.recovery": Number(5, "The ticks before someone who is freed from bonds acts.", 0),
    "rise.speed": _speed(5, "`rise`"),
    "pass.speed": _speed(3, "`pass`"),
    "other.speed": _speed(5, "`other`"),
    "flow_like_blood.speed": _speed(6, "activating Flow Like Blood outside a clinch"),
    "charm.success_as_dice": _each(2, "The dice that a bought success counts as, for `dice_cap`."),
    "injury.lethal_divisor": _divisor("What an exalt's Stamina is divided by for lethal soak."),
    "injury.piercing_divisor": _divisor("What armour is divided by, with `piercing: halves`."),
    "injury.piercing_ignores": Number(4, "The armour that `piercing: ignores_four` ignores.", 0),
    "injury.piercing_leaves": Number(2, "The armour that `piercing: ignores_four` must leave.", 0),
    "custom.speed": _speed(5, "a custom move that is no option"),
    "custom.difficulty": Number(1, "The successes that a custom move needs, unless it says.", 0),
}
