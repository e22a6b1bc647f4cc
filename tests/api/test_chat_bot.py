import subprocess
import sys

from grapple_fsm import Referee
from tests.support.docs import ROOT

CHAT = """\
maud: evening all
maud: !pass
maud: !join ana
ida: !join Ana
ida: !join Bo
gm: !close --reason mine
ida: !pass
ida: !Ana pass
maud: !other —note “ties Bo’s laces”
ida: !grapple Ana --reason "never closed
ida: !legal
ida: !Grapple ana —at neck
ida: !dispute
ida: !show
"""
REPLIES = [
    "maud: !join a fighter first.",
    "maud plays Ana.",
    "ida: choose from those who are free: Bo.",
    "ida plays Bo.",
    "gm: !join a fighter first.",
    "(turn)",
    "This seat moves only Bo.",
    "ties Bo’s laces",
    "never closed",
    "Bo may:",
    "Bo.attack",
    "Move 2 of ",
    "at move 2, receipt",
]


def test_the_chat_bot_answers_each_message_and_stores_only_the_moves(sqlite_url):
    command = [sys.executable, "-X", "utf8", ROOT / "examples/chat_bot.py", sqlite_url]
    ran = subprocess.run(command, input=CHAT, capture_output=True, encoding="utf-8", timeout=60)
    assert (ran.returncode, ran.stderr) == (0, "")
    rest = ran.stdout
    for reply in REPLIES:
        assert reply in rest, ran.stdout
        rest = rest.partition(reply)[2]
    with Referee(sqlite_url) as referee:
        moves = referee.open(referee.encounters()[0].id).log(start=1)
        assert [(each.seat, each.do) for each in moves] == [("Ana", "other"), ("Bo", "grapple")]
