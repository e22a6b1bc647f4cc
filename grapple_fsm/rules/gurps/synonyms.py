"""Other words that people type, and the word that the rules use for each."""

_SIDED = {part: f"right_{part}" for part in ("arm", "hand", "leg", "foot")}

SYNONYMS = {
    **_SIDED,
    **{f"crippled:{part}": f"crippled:{sided}" for part, sided in _SIDED.items()},
    # Locations and postures
    "head": "face",
    "throat": "neck",
    "body": "torso",
    "chest": "torso",
    "prone": "lying",
    "lying_down": "lying",
    "kneel": "kneeling",
    "stand": "standing",
    "right": "right_hand",
    "left": "left_hand",
    "both_hands": "both",
    "back": "behind",
    "rear": "behind",
    # Moves
    "neck_snap": "twist",
    "wrench_limb": "twist",
    "strangle": "choke",
    "grab": "grapple",
    "escape": "break_free",
    "defence": "defense",
    "change_posture": "posture",
    "do_nothing": "pass",
    # Fields
    "name": "target",
    "held": "target",
    "set": "fighter",
    "location": "at",
    "second": "time",
    "held_defence": "held_defense",
    "armour": "dr",
    "armor": "dr",
    "basic_speed": "speed",
    "basic_move": "move",
    "size_modifier": "sm",
    "advantages": "traits",
    # Skills and traits
    "sumo_wrestling": "sumo",
    "doesn't_breathe": "doesnt_breathe",
    "does_not_breathe": "doesnt_breathe",
    "constriction_attack": "constriction",
    # Types of damage
    "crushing": "cr",
    "cutting": "cut",
    "impaling": "imp",
    "burning": "burn",
    "piercing": "pi",
    "small_piercing": "pi-",
    "large_piercing": "pi+",
    "huge_piercing": "pi++",
}
