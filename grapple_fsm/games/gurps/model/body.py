"""Hit locations and postures."""

from typing import Literal, get_args

Limb = Literal[
    "left_arm",
    "right_arm",
    "left_leg",
    "right_leg",
    "left_hand",
    "right_hand",
    "left_foot",
    "right_foot",
]
Location = Literal["torso", Limb, "neck", "face", "skull"]
Side = Literal["right", "left"]
Posture = Literal["lying", "kneeling", "standing"]

LIMBS: tuple[Limb, ...] = get_args(Limb)
SIDES: tuple[Side, ...] = get_args(Side)
POSTURES_UPWARDS: tuple[Posture, ...] = get_args(Posture)
ARMS: tuple[Location, ...] = ("right_arm", "left_arm")
NECK_AND_HEAD = ("neck", "face", "skull")

# A grip on either part, or a crippling of it, takes the whole limb out of use.
ARM_PARTS = {side: (f"{side}_arm", f"{side}_hand") for side in SIDES}
LEG_PARTS = {side: (f"{side}_leg", f"{side}_foot") for side in SIDES}
LEGS_AND_FEET = (*LEG_PARTS["right"], *LEG_PARTS["left"])

_PENALTIES = {
    "torso": 0,
    "arm": -2,
    "leg": -2,
    "hand": -4,
    "foot": -4,
    "neck": -5,
    "face": -5,
    "skull": -7,
}


def kind_of(location: str) -> str:
    """`arm` for `left_arm`."""
    return location.rpartition("_")[2]


def penalty_to_strike(location: str) -> int:
    return _PENALTIES[kind_of(location)]


def spoken(word: str) -> str:
    return word.replace("_", " ")
