import pytest

from grapple_fsm.engine.registry import NAMES
from grapple_fsm.errors import BadInput, Refused
from grapple_fsm.files.writing import sparse
from grapple_fsm.referee.corrections import decision
from grapple_fsm.review.timeline import timeline
from grapple_fsm.review.unstruck import unstruck_moves
from tests.support.random_play import random_history


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("seed", range(4))
def test_frames_add_up_to_the_state_after_every_move(name, seed):
    history = random_history(name, seed, 150, corrections=0.05)
    rules, cards, grips = history.rules, {}, {}
    moments = [history.start, *(step.moment for step in history.walk())]
    for frame, moment in zip(timeline(history).frames, moments, strict=True):
        cards = {key: card for key, card in cards.items() if key not in frame.left}
        cards |= {
            card.name: (card.meters, card.posture, card.conditions) for card in frame.fighters
        }
        grips |= {(each.holder, each.held, each.at): each.state for each in frame.grapples}
        assert cards == {
            key: (
                [(f[m.left], f[m.full]) for m in rules.meters],
                f["posture"],
                list(f["conditions"]),
            )
            for key, f in rules.view(moment.fight)["fighters"].items()
        }
        held = {key: state for key, state in grips.items() if state != "free"}
        assert held == {each.key: each.state for each in moment.fight.grapples}


def test_a_page_goes_on_where_another_ended():
    history = random_history(NAMES[0], 1, 40, corrections=0.1)
    assert timeline(history, 9, 20).frames == timeline(history).frames[10:30]
    assert timeline(history, 40).frames == []
    with pytest.raises(BadInput):
        timeline(history, 41)


@pytest.mark.parametrize("name", NAMES)
def test_a_frame_names_just_the_rolls_that_can_be_overruled(name):
    history = random_history(name, 2, 150, corrections=0.05)
    for frame, (_, record, _) in zip(timeline(history).frames[1:], history.walk(), strict=True):
        if frame.deciding:
            main, *_ = [decision(record, roll) for roll in frame.deciding]
            assert main == decision(record, None)
        else:
            with pytest.raises(Refused):
                decision(record, None)


@pytest.mark.parametrize("name", NAMES)
def test_frames_add_up_to_each_fighters_fields_and_to_the_moves_that_stand(name):
    history = random_history(name, 5, 150, corrections=0.1)
    frames, fields = timeline(history).frames, {}
    for frame in frames:
        fields = {key: each for key, each in fields.items() if key not in frame.left}
        for key, changed in frame.fields.items():
            both = fields.get(key, {}) | changed
            fields[key] = {name: value for name, value in both.items() if value is not None}
        specs = history.rules.fields_of(history.moment_at(frame.n).fight).fighters
        assert fields == {key: sparse(spec) for key, spec in specs.items()}
    standing, n = [], history.latest.n
    while n:
        standing += [n] * (frames[n].do != "rewind")
        n = n - 1 if frames[n].to is None else frames[n].to
    assert standing[::-1] == [each.n for each in unstruck_moves(history)]
