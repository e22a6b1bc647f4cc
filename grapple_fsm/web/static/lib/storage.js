/** One JSON value in `localStorage` or `sessionStorage`. Setting null removes it. */
export function slot(area, name) {
  const key = `grapple.${name}`;
  return {
    get: () => JSON.parse(area.getItem(key)),
    set(value) {
      area.removeItem(key);
      try {
        if (value !== null) area.setItem(key, JSON.stringify(value));
      } catch {
        // A store that is full must not stop a fight.
      }
    },
  };
}
