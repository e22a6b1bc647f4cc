"""One person's browser, driven by what they can see."""

import re
from urllib.parse import parse_qs, urlencode, urlsplit

import httpx
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from grapple_fsm.log.archive import archive_lines

# Only a failing test ever waits this long.
PATIENCE_MS = 40_000
PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}
NARROW = PHONE | {"viewport": {"width": 320, "height": 600}}
HOSTILE = "</script><img src=x onerror=alert(1)>"


class Table:
    """An encounter made through the API."""

    def __init__(self, server, created):
        self.server, self.id, self.tokens = server, created["id"], created["tokens"]

    @classmethod
    def of(cls, server, rules="gurps", dice="given", **setup):
        setup.setdefault("fighters", {"Anna": {"st": 12, "dx": 13}, "Bors": {}})
        body = {"rules": rules, "dice": dice, **setup}
        return cls(server, _posted(server, "/encounters", json=body))

    @classmethod
    def played(cls, server, text):
        return cls(server, _posted(server, "/uploads/play", content=text)["encounter"])

    @classmethod
    def imported(cls, server, history):
        archive = b"".join(archive_lines(history.entries.read()))
        return cls(server, _posted(server, "/encounters/import", content=archive))

    def link(self, seat, **more):
        place = {"encounter": self.id, "token": self.tokens[seat], **more}
        return f"{self.server.url}/#{urlencode(place)}"

    def call(self, method, path, **options):
        url = f"{self.server.url}/encounters/{self.id}{path}"
        headers = {"authorization": f"Bearer {self.tokens['gm']}"}
        return httpx.request(method, url, headers=headers, timeout=60, **options).raise_for_status()

    def move(self, by, do, **fields):
        """Make the next move as the game master, from outside the page."""
        n = self.call("GET", "/timeline?limit=1").json()["n"] + 1
        self.call("PUT", f"/moves/{n}", json={"by": by, "do": do, **fields})

    def state(self):
        return self.call("GET", "").json()["state"]

    def moves(self):
        return [
            each["record"]["move"]
            for each in self.call("GET", "/records?after=0").json()["records"]
        ]


def _posted(server, path, **body):
    return httpx.post(server.url + path, timeout=60, **body).raise_for_status().json()


class Seat:
    def __init__(self, context, url):
        context.set_default_timeout(PATIENCE_MS)
        self.page = page = context.new_page()
        self.requests, self._errors, self._foreseen = [], [], []
        self._home = urlsplit(url).netloc
        page.on("console", lambda said: said.type == "error" and self._errors.append(said.text))
        page.on("pageerror", lambda error: self._errors.append(error.stack))
        page.on("dialog", lambda box: (self._errors.append(box.message), box.dismiss()))
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(url)

    def foresee(self, failure):
        """Chromium itself logs each failed request. This test brings one about on purpose."""
        self._foreseen.append(f"^Failed to load resource: .*{failure}")

    def faults(self):
        outside = [url for url in self.requests if urlsplit(url).netloc not in (self._home, "")]
        foreseen = [re.compile(each) for each in self._foreseen]
        return outside + [e for e in self._errors if not any(f.search(e) for f in foreseen)]

    def encounter(self):
        self.page.wait_for_url("**encounter=*")
        return parse_qs(urlsplit(self.page.url).fragment)["encounter"][0]

    def region(self, name):
        return self.page.get_by_role("region", name=name)

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def press(self, name, within=None):
        """Press the button whose name starts with these words."""
        starting = re.compile(f"^{re.escape(name)}\\b")
        (within or self.page).get_by_role("button", name=starting).first.click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def at(self, n, last=None):
        expect(self.page.locator(".position")).to_have_text(f"{n} / {n if last is None else last}")

    def play(self, move, rolls=None):
        self.press(move, self.region("Play"))
        if rolls:
            self.roll(rolls)

    def roll(self, rolls):
        for name, value in rolls.items():
            box = "each die" if isinstance(value, str) else "result"
            self.field(f"{name} {box}").fill(str(value))
        self.press("Send")

    def tab_to(self, name):
        """Press Tab until the control whose name starts with these words has the focus."""
        named = "(e) => e.ariaLabel ?? e.labels?.[0]?.innerText ?? e.innerText"
        for _ in range(60):
            self.page.keyboard.press("Tab")
            if self.page.evaluate(f"() => ({named})(document.activeElement)").startswith(name):
                return
        raise AssertionError(f"The keyboard does not reach {name}.")

    def open_form(self, move):
        self.field("Any move").select_option(label=move)
        self.press("Open")

    def drop(self, **files):
        """Drop files, given as texts by name, on the page's heading."""
        carried = self.page.evaluate_handle(
            """(files) => {
                const data = new DataTransfer();
                for (const [name, text] of files) data.items.add(new File([text], name));
                return data;
            }""",
            list(map(list, files.items())),
        )
        self.page.locator("h1").dispatch_event("drop", {"dataTransfer": carried})

    def says(self, text):
        expect(self.page.get_by_role("alert").filter(has_text=text)).to_be_visible()

    def sees(self, text):
        expect(self.region("The fight")).to_contain_text(text)

    def is_accessible(self):
        """No serious finding of axe-core, and nothing wider than the window."""
        expect(self.page.locator("[aria-busy], [inert]")).to_have_count(0)
        found = Axe().run(self.page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious] == []
        assert self.too_wide() == []

    def too_wide(self):
        """What sticks out of the window, or makes a dialog scroll sideways."""
        return self.page.evaluate(
            """(width) => [...document.querySelectorAll("body *:not(svg *, .plot *)")]
                .filter((node) => node.getBoundingClientRect().right > width + 1 ||
                    (node.matches("dialog") && node.scrollWidth > node.clientWidth))
                .map((node) => node.outerHTML.slice(0, 80))""",
            self.page.viewport_size["width"],
        )
