"""The commands. Each is imported only when it runs, so that small ones start quickly."""

import shlex

from cyclopts import App, CycloptsError, Group, Parameter, UnusedCliTokensError

from grapple_fsm.version import __version__

_COMMANDS = {
    "Play": {
        "demo": ("demo:demo", "Play a bundled fight, store it, replay it and audit it."),
        "play": ("play:play", "Judge a fight file's moves and store them."),
        "new": ("new:new", "Open an encounter with no moves yet."),
        "move": ("move:move", "Make one move on a stored encounter."),
        "legal": ("odds:legal", "What may be done now, and why not the rest."),
        "advise": ("advise:advise", "Rank a fighter's moves by where they lead."),
        "serve": ("serve:serve", "Run the multiplayer server and the web table."),
    },
    "Review": {
        "show": ("show:show", "The state of an encounter."),
        "log": ("log:log", "The rulings of an encounter."),
        "replay": ("show:replay", "Fold a log from its first record, checking the chain."),
        "audit": ("audit:audit", "Check the chain, the dice and every ruling."),
        "blame": ("blame:blame", "Find the earlier slip that stops a fight file."),
        "trace": ("changes:trace", "Every move that changed a value."),
        "diff": ("changes:diff", "Compare two moves, or two encounters or fight files."),
        "report": ("report:report", "Write the whole review as one offline page."),
    },
    "Settle a dispute": {
        "explain": ("changes:explain", "One ruling in full, with the cause of each modifier."),
        "dispute": ("dispute:dispute", "Try every other reading of the rules on one move."),
        "whatif": ("whatif:whatif", "Judge the history again with something changed."),
        "odds": ("odds:odds", "The exact chances of a move."),
        "simulate": ("simulate:simulate", "Play a fight many times, for the chance of an outcome."),
        "overrule": ("corrections:overrule", "Resolve a move again with a named verdict."),
        "rewind": ("corrections:rewind", "Strike every move after one."),
        "house-rule": ("corrections:house_rule", "Change house rules from here on."),
    },
    "Keep": {
        "list": ("store:list_encounters", "The encounters in a store."),
        "export": ("export:export", "Write an archive, a fight file or Markdown."),
        "import": ("store:import_archive", "Store an archive."),
        "delete": ("store:delete", "Delete a whole encounter."),
        "prune": ("prune:prune", "Archive and delete old encounters."),
        "tail": ("tail:tail", "Every record of every encounter, from where you left off."),
    },
    "Look up": {
        "rules": ("rules:rules", "Moves, house rules and the state diagram."),
        "check": ("check:check", "Validate a fight file or house rules without playing."),
        "sheet": ("check:sheet", "Read a character sheet as a fighter."),
    },
}

app = App(
    name="grapple",
    help="A referee for tabletop grapples, with a log that anyone can replay and audit.",
    version=__version__,
    default_parameter=Parameter(negative=()),
    print_error=False,
    exit_on_error=False,
    result_action="return_value",
)

for _heading, _commands in _COMMANDS.items():
    _group = Group.create_ordered(_heading)
    for _place, (_name, (_path, _help)) in enumerate(_commands.items()):
        app.command(
            f"{__package__}.commands.{_path}", name=_name, help=_help, group=_group, sort_key=_place
        )


def usage_mistake(error: CycloptsError) -> str:
    said = str(error)
    if isinstance(error, UnusedCliTokensError):
        said = f"There is no place for {shlex.join(error.unused_tokens or ())}."
    command = " ".join(["grapple", *(error.command_chain or ())])
    return f"{said} See `{command} --help`."
