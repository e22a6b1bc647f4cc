// An opening as the start page holds it: `{title, setup, fighters, dice, moves, notes}`.
//
// `setup` is a fight file's other fields, and `dice` is "fair", "given" or "seeded".

/** The house rules that suit the dice, where the rules suggest any and none other was chosen. */
export function suitedTo(dice, houseRules, { house_rules: declared }) {
  const suited = { ...houseRules };
  for (const { key, default: usual, with_fair_dice: fair } of declared) {
    if (fair == null || ![undefined, usual, fair].includes(suited[key])) continue;
    suited[key] = dice === "fair" ? fair : usual;
  }
  return suited;
}

export function blankOpening({ reference }) {
  const setup = { rules: reference.name, house_rules: suitedTo("fair", {}, reference) };
  return { title: `A new ${reference.title} fight`, setup, fighters: [[], []], dice: "fair" };
}

/** A file's moves were played with its own dice, so those are the ones to start from. */
export function openingOf(fight, { reference }, title = fight.file) {
  const { names, script: moves, notes } = fight;
  const { fighters, dice: stated = moves.length ? "given" : "fair", ...setup } = fight.setup;
  const dice = setup.seed ? "seeded" : stated;
  setup.house_rules = houseRulesOf(fight, dice, reference);
  return {
    title,
    setup,
    fighters: names.map((name) => [name, fighters[name]]),
    dice,
    moves,
    notes,
  };
}

/** A file's house rules. Only those that it leaves unsaid are suited to fair dice. */
export function houseRulesOf({ setup: { house_rules: all = {} }, states }, dice, reference) {
  const own = Object.entries(all).filter(([key]) => states.includes(key));
  return dice === "fair" ? { ...suitedTo(dice, all, reference), ...Object.fromEntries(own) } : all;
}

/** The same opening, before any move, with the server to roll. */
export function withFairDice({ title, setup, fighters }, { reference }) {
  const houseRules = suitedTo("fair", setup.house_rules, reference);
  return { title, fighters, setup: { ...setup, house_rules: houseRules }, dice: "fair" };
}

/** The body that starts it. A `Map` keeps the fighters in their order, whatever they are called. */
export function fightOf({ setup: { seed, rolls, ...setup }, fighters, dice }) {
  const names = fighters.map(([name]) => name);
  const twice = names.find((name, i) => names.indexOf(name) !== i);
  if (twice !== undefined) {
    throw new Error(`Two fighters are called ${twice}. Give each their own name.`);
  }
  const thrown = dice === "fair" ? { dice } : { dice: "given", rolls };
  const fields = { ...setup, ...thrown, ...(dice === "seeded" && { seed }) };
  return new Map([...Object.entries(fields), ["fighters", new Map(fighters)]]);
}
