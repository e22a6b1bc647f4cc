"""Stand-in records. A store never looks inside one."""

from grapple_fsm.log.chain import Entry, digest


def entry(n, by="Åsa"):
    data = f'{{"n":{n},"by":"{by}"}}'.encode()
    return Entry(n, digest(data), data)


def log_of(length):
    return [entry(n) for n in range(length)]


def append_next(store, encounter="duel"):
    head = store.head(encounter)
    store.append(encounter, entry(head.n + 1), head)


def whole_log(store, encounter="duel"):
    return list(store.read(encounter, store.head(encounter).life))
