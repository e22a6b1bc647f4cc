import pytest

from tests.support.bout import Bout

CAST = {
    # Clinch pool 7, Dodge DV 5, Parry DV 5, soak 2 bashing and 1 lethal.
    "Mei": {"strength": 3, "dexterity": 4, "martial_arts": 3, "dodge": 2, "essence": 3},
    # Clinch pool 6, Dodge DV 3, Parry DV 4, soak 3 bashing and 1 lethal.
    "Tor": {"strength": 4, "dexterity": 3, "stamina": 3, "martial_arts": 2},
    # Clinch pool 3, Dodge DV 1, Parry DV 2, soak 2 bashing and no lethal.
    "Pip": {
        "kind": "mortal",
        "martial_arts": 1,
        "weapons": {"knife": {"pool": 6, "damage": 3, "type": "lethal", "speed": 1}},
    },
}


class ExaltedBout(Bout):
    def control(self, holder_rolls, held_rolls, **fields):
        """The first grapple's control roll."""
        holder, held, _ = self.fight.grapples[0].key
        rolls = {f"{holder}.control": holder_rolls, f"{held}.control": held_rolls}
        return self.do(held, "struggle", rolls, **fields)

    def refused_under(self, by, do, rolls=None, **fields):
        return self.refusal(by, do, rolls, **fields).rule

    def of_type(self, tag):
        return [event for event in self.events if event.type == tag]

    @property
    def notes(self):
        return " ".join(event.text for event in self.of_type("noted"))

    def reckoned(self, what):
        return next(event.total for event in self.of_type("reckoned") if event.what == what)

    @property
    def up_next(self):
        return self.state["turn"], self.state["owed"], self.state["tick"]

    @property
    def clinch(self):
        return self.fight.grapples[0]

    @property
    def pairs(self):
        return {f"{each.holder}>{each.held}": each.state for each in self.fight.grapples}


@pytest.fixture
def bout():
    """Mei and Tor. A capitalised keyword changes that fighter, or adds one."""

    def start(**fields):
        fighters = {name: dict(CAST[name]) for name in ("Mei", "Tor")}
        for name in [key for key in fields if key[0].isupper()]:
            fighters[name] = CAST.get(name, {}) | fields.pop(name)
        return ExaltedBout("exalted", fighters=fighters, **fields)

    return start


@pytest.fixture
def clinched(bout):
    """Mei holds Tor, who owes the first control roll."""

    def start(grapple=(), **fields):
        return bout(grapples=[{"holder": "Mei", "held": "Tor", **dict(grapple)}], **fields)

    return start


@pytest.fixture
def winning(clinched):
    """Mei holds Tor, and has just won an option by 2 on tick 0."""
    return lambda grapple=(), **fields: clinched(grapple, **fields).control(3, 1)
