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
export function openingOf({ file, setup: all, names, script: moves, notes }, title = file) {
  const { fighters, dice = moves.length ? "given" : "fair", ...setup } = all;
  const listed = names.map((name) => [name, fighters[name]]);
  return { title, setup, fighters: listed, dice: setup.seed ? "seeded" : dice, moves, notes };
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
