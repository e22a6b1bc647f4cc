"""A chat bot's loop: text in, text out. `Bot.reply` is all that a chat's message handler calls.

Here the chat is standard input, one `user: message` to a line:

    python examples/chat_bot.py [STORE]
    maud: !join Ana
    maud: !grapple Bo --at neck
"""

import asyncio
import sys

from grapple_fsm import AsyncEncounter, AsyncReferee, GrappleError

FIGHT = {
    "rules": "gurps",
    "dice": "fair",
    "fighters": {"Ana": {"dx": 13, "skills": {"judo": 15}}, "Bo": {"st": 14}},
}


class Bot:
    """One channel's fight."""

    def __init__(self, fight: AsyncEncounter) -> None:
        self.fight = fight
        # A user never names their own seat, or one who is called "gm" would have that seat.
        self.fighters: dict[str, str] = {}

    async def reply(self, user: str, message: str) -> str | None:
        if not message.startswith("!"):
            return None
        try:
            return str(await self.answer(user, message[1:]))
        except GrappleError as error:
            return f"{user}: {error}"

    async def answer(self, user: str, text: str) -> object:
        match text.lower().split():
            case ["show"]:
                return await self.fight.state()
            case ["legal"]:
                return await self.fight.legal()
            case ["dispute"]:
                return await self.fight.dispute(await self.fight.n)
            case ["join", name]:
                return self.join(user, name.title())
            case _ if user in self.fighters:
                return await self.fight.seat(self.fighters[user]).say(text)
        return f"{user}: !join a fighter first."

    def join(self, user: str, name: str) -> str:
        free = [each for each in FIGHT["fighters"] if each not in self.fighters.values()]
        if name not in free:
            return f"{user}: choose from those who are free: {', '.join(free) or 'nobody'}."
        self.fighters[user] = name
        return f"{user} plays {name}."


async def main(store: str = "memory:") -> None:
    async with AsyncReferee(store) as referee:
        bot = Bot(await referee.new(FIGHT))
        while line := await asyncio.to_thread(sys.stdin.readline):
            user, _, message = line.partition(":")
            if reply := await bot.reply(user.strip(), message.strip()):
                print(reply, flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
