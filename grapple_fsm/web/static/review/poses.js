// Where a figure's joints are. It stands on y = 0 and faces right; a limb is [middle joint, end].

// biome-ignore format: a table
const POSES = {
  upright: {
    head: [8, -139], neck: [5, -121], shoulder: [3, -110], hip: [-4, -68],
    arms: { right: [[15, -86], [35, -98]], left: [[-19, -92], [-24, -68]] },
    legs: { right: [[16, -38], [15, -5]], left: [[-14, -35], [-30, -5]] },
  },
  stooping: {
    head: [50, -108], neck: [35, -99], shoulder: [25, -93], hip: [-14, -66],
    arms: { right: [[30, -66], [48, -54]], left: [[2, -108], [-16, -94]] },
    legs: { right: [[12, -40], [4, -5]], left: [[-24, -34], [-46, -5]] },
  },
  kneeling: {
    head: [12, -110], neck: [8, -92], shoulder: [6, -81], hip: [-5, -40],
    arms: { right: [[19, -59], [39, -69]], left: [[-17, -66], [-25, -44]] },
    legs: { right: [[27, -37], [27, -5]], left: [[-11, -6], [-44, -5]] },
  },
  down: {
    head: [-62, -15], neck: [-44, -13], shoulder: [-33, -12], hip: [10, -12],
    arms: { right: [[-22, -36], [-36, -53]], left: [[-58, -38], [-80, -44]] },
    legs: { right: [[34, -38], [54, -6]], left: [[43, -9], [76, -6]] },
  },
};

export function poseOf(card) {
  if (/stand/.test(card.posture)) return "upright";
  return /kneel|crouch|sit/.test(card.posture) ? "kneeling" : "down";
}

/** The joints of a pose at `x`. `facing` is 1 for right and -1 for left. */
export function joints(pose, x, facing) {
  const placed = (part) => {
    if (typeof part[0] === "number") return [x + part[0] * facing, part[1]];
    if (Array.isArray(part)) return part.map(placed);
    return Object.fromEntries(Object.entries(part).map(([key, each]) => [key, placed(each)]));
  };
  return placed(POSES[pose]);
}

export const between = (a, b, share = 0.5) => a.map((each, i) => each + (b[i] - each) * share);

/** The point on a body that a location names. One with no known word in it is the trunk. */
export function pointOf(body, location) {
  const side = /left/.test(location) ? "left" : "right";
  const points = [
    [/hand|wrist/, body.arms[side][1]],
    [/arm|wing/, body.arms[side][0]],
    [/foot|ankle/, body.legs[side][1]],
    [/leg|tail/, body.legs[side][0]],
    [/neck|throat/, body.neck],
    [/head|face|skull/, body.head],
  ];
  const found = points.find(([words]) => words.test(location));
  return found ? found[1] : between(body.shoulder, body.hip, 0.45);
}
