# The labels of terms that are a fighter's own values, dice, caps, or house rules with a key.
NOT_NUMBERS = (
    *("Martial Arts", "Dodge", "Essence", "Athletics", "Resistance", "armour", "soak"),
    *("rolled for the stunt", "minimum damage", "never below", "slam accuracy", "slam damage"),
    "helpers beyond",
)
