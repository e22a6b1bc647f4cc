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
Location = Literal["torso", Limb, "neck", "face", "skull", "vitals", "groin"]
Side = Literal["right", "left"]
Posture = Literal["lying", "crawling", "sitting", "kneeling", "standing"]
# What an unarmed attack is made with.
Part = Literal["hand", "arm", "leg", "head", "mouth", "body"]

LIMBS: tuple[Limb, ...] = get_args(Limb)
SIDES: tuple[Side, ...] = get_args(Side)
POSTURES: tuple[Posture, ...] = get_args(Posture)
ON_THE_GROUND = ("lying", "crawling")
ARMS: tuple[Location, ...] = ("right_arm", "left_arm")
LEGS: tuple[Location, ...] = ("right_leg", "left_leg")
NECK_AND_HEAD = ("neck", "face", "skull")
# These can be struck, but not gripped.
IN_THE_TORSO = ("vitals", "groin")

# A grip on either part, or a crippling of it, takes the whole limb out of use.
ARM_PARTS = {side: (f"{side}_arm", f"{side}_hand") for side in SIDES}
LEG_PARTS = {side: (f"{side}_leg", f"{side}_foot") for side in SIDES}
LEGS_AND_FEET = (*LEG_PARTS["right"], *LEG_PARTS["left"])


def kind_of(location: str) -> str:
    """`arm` for `left_arm`."""
    return location.rpartition("_")[2]


def spoken(word: str) -> str:
    return word.replace("_", " ")
