// A timeline's frames, folded into a scene for every move. Scenes share what did not change.

const BEFORE = { fighters: new Map(), fields: new Map(), grips: new Map(), houseRules: {} };
const COLOURS = 6;

export const gripKey = (grip) => JSON.stringify([grip.holder, grip.held, grip.at]);

export class Story {
  /** `{frame, turn, fighters, fields, grips, houseRules}`, by move number. `turn` is who must move. */
  scenes = [];
  /** One for each grapple there ever was: `{grip, runs: [{from, to, state}]}`. `to` is excluded. */
  lanes = new Map();
  /** Everyone who was ever in the fight, and their place in that list. */
  cast = new Map();
  /** The latest page of the timeline: its head, its dice, what is struck and so on. */
  log = null;
  #standIns = null;

  get last() {
    return this.scenes.length - 1;
  }

  get now() {
    return this.scenes.at(-1);
  }

  add({ frames, ...log }) {
    this.log = log;
    this.#standIns = null;
    for (const frame of frames) if (frame.n > this.last) this.#fold(frame);
  }

  isStruck(n) {
    const within = ([first, last]) => first <= n && n <= last;
    return this.log.struck.some(within) && this.scenes[n].frame.do !== "salt";
  }

  /** The moves that the state after move `n` follows from, oldest first. */
  standingAt(n) {
    const moves = [];
    for (let at = n; at > 0; at = this.scenes[at].frame.to ?? at - 1) {
      if (!["rewind", "salt"].includes(this.scenes[at].frame.do)) moves.push(at);
    }
    return new Set(moves.reverse());
  }

  /** The move that stands in place of a struck one, if that was played again or overruled. */
  standInFor(n) {
    this.#standIns ??= new Map(
      [...this.standingAt(this.last)].map((at) => [this.#original(at), at]),
    );
    return this.#standIns.get(this.#original(n));
  }

  #original(n) {
    const { of } = this.scenes[n].frame;
    return of < n ? this.#original(of) : n;
  }

  colourOf(name) {
    return `var(--fighter-${this.cast.get(name) % COLOURS})`;
  }

  #fold(frame) {
    let { fighters, fields, grips, houseRules } = this.now ?? BEFORE;
    if (frame.fighters || frame.left) fighters = new Map(fighters);
    if (frame.grapples) grips = new Map(grips);
    for (const name of frame.left ?? []) fighters.delete(name);
    for (const card of frame.fighters ?? []) {
      fighters.set(card.name, card);
      if (!this.cast.has(card.name)) this.cast.set(card.name, this.cast.size);
    }
    if (frame.fields) fields = new Map(fields);
    for (const [name, changed] of Object.entries(frame.fields ?? {})) {
      const all = Object.entries({
        ...(this.now?.fighters.has(name) && fields.get(name)),
        ...changed,
      });
      fields.set(name, Object.fromEntries(all.filter(([, value]) => value !== null)));
    }
    for (const each of frame.grapples ?? []) {
      // A bond takes no hands, though a game may still count those that made it.
      const grip = each.state === "bound" ? { ...each, hands: 0 } : each;
      if (grip.state === "free") grips.delete(gripKey(grip));
      else grips.set(gripKey(grip), grip);
      this.#extendLane(grip, frame.n);
    }
    // With free turns, a frame's `turn` is only a suggestion until a move is owed.
    const binding = frame.do !== "close" && (frame.owed || this.log.turns !== "free");
    houseRules = frame.house_rules ?? houseRules;
    this.scenes.push({
      frame,
      turn: binding ? frame.turn : null,
      fighters,
      fields,
      grips,
      houseRules,
    });
  }

  #extendLane(grip, n) {
    const key = gripKey(grip);
    if (!this.lanes.has(key)) this.lanes.set(key, { grip, runs: [] });
    const { runs } = this.lanes.get(key);
    const open = runs.at(-1)?.to === Infinity ? runs.at(-1) : null;
    if (open?.state === grip.state) return;
    if (open) open.to = n;
    if (grip.state !== "free") runs.push({ from: n, to: Infinity, state: grip.state });
  }
}
