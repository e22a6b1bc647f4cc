from playwright.sync_api import expect

from tests.support.plugins import write_d20
from tests.support.server import Server
from tests.web.seat import PHONE, Table


def test_two_browsers_play_d20_to_manacles(tmp_path, visit):
    with Server("memory:", env=write_d20(tmp_path)) as server:
        table = Table.of(server, "d20", fighters={"Marta": {"grappler": True}, "Finch": {}})
        marta, finch = visit(table.link("Marta")), visit(table.link("Finch"), **PHONE)
        marta.play("Grapple", {"Marta.contest": 15, "Finch.contest": 8})
        finch.sees("Marta holds Finch’s torso")
        finch.is_accessible()
        finch.play("Escape", {"Finch.contest": 9, "Marta.contest": 9})
        marta.play("Pin", {"Marta.contest": 13, "Finch.contest": 12})
        expect(finch.page.get_by_role("img", name="Now: pinned")).to_be_visible()
        finch.play("Pass")
        marta.play("Manacle")
        for seat in (marta, finch):
            seat.at(5)
            seat.sees("manacled")
            seat.page.close()
