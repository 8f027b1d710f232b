// What the C API reads, from the objects that a user gives. Members are in the order of carom.h.
import type { Block, Scratch } from "./call.mjs";
import * as check from "./checks.mjs";
import { CaromError } from "./error.mjs";
import type { Member } from "./memory.mjs";
import { eventKinds } from "./results.mjs";

const layerKeys = ["layers", "collides_with"] as const;

function layerMembers(given: { layers?: unknown; collides_with?: unknown }): Member[] {
  const { layers = [0], collides_with } = given;
  return [
    { u32: check.layerBits("layers", layers) },
    { u32: collides_with === undefined ? ~0 : check.layerBits("collides_with", collides_with) },
  ];
}

export function layers(scratch: Scratch, value: unknown): number {
  return scratch.struct(layerMembers(check.keys("layers", value, layerKeys)))[0];
}

export function vector(scratch: Scratch, key: string, value: unknown): number {
  return scratch.struct(check.vector(key, value))[0];
}

export function keyframe(scratch: Scratch, value: unknown): number {
  const given = check.keys("goal", value, ["time", "offset", "angle"]);
  return scratch.struct([
    check.number("time", given.time),
    ...check.vector("offset", given.offset ?? [0, 0]),
    check.number("angle", given.angle ?? 0),
  ])[0];
}

export function advance(scratch: Scratch, value: unknown): Block {
  const given = check.keys("options", value, [
    "events",
    "untilIdle",
    "pairEvents",
    "maxEvents",
    "maxWork",
    "kinds",
    "bodies",
    "minImpulse",
  ]);
  let kinds = 0n;
  for (const kind of check.list("kinds", given.kinds ?? [], "a list of kinds of event")) {
    kinds |= 1n << BigInt(check.choice("kinds", kind, eventKinds));
  }
  const bodies = check.ids("bodies", given.bodies ?? []);
  const threads = 1;
  return scratch.struct([
    { u32: check.flag("events", given.events ?? true) },
    { u32: check.flag("untilIdle", given.untilIdle ?? false) },
    { u32: check.flag("pairEvents", given.pairEvents ?? false) },
    { u32: threads },
    check.limit("maxEvents", given.maxEvents, 1),
    check.limit("maxWork", given.maxWork, 1),
    kinds,
    { u32: scratch.bytes(bodies)[0] },
    { u32: bodies.length },
    check.number("minImpulse", given.minImpulse ?? 0),
  ]);
}

export function cast(scratch: Scratch, value: unknown): Block {
  const known = ["from", "direction", "radius", "distance", "ignore", ...layerKeys] as const;
  const given = check.keys("cast", value, known);
  return scratch.struct([
    ...check.vector("from", given.from),
    ...check.vector("direction", given.direction),
    check.number("radius", given.radius ?? 0),
    check.number("distance", given.distance ?? Infinity),
    ...layerMembers(given),
    given.ignore === undefined || given.ignore === null ? 0n : check.id("ignore", given.ignore),
  ]);
}

export function predict(scratch: Scratch, value: unknown): Block {
  const given = check.keys("options", value, ["duration", "alone", "impacts", "every"]);
  return scratch.struct([
    check.number("duration", given.duration),
    { u32: check.flag("alone", given.alone ?? false) },
    check.limit("impacts", given.impacts, 0),
    check.number("every", given.every ?? 0),
  ]);
}

const shapeKinds = { polygon: 4, box: 5, circle: 6 };
const origin = [0, 0];
const noCircle = { center: origin, radius: 0 };

/** A carom_shape. */
export function region(scratch: Scratch, value: unknown): number {
  const given = check.keys("region", value, ["box", "circle", "polygon"]);
  const stated = (Object.keys(given) as (keyof typeof given)[]).filter((key) => given[key]);
  const [kind] = stated;
  if (kind === undefined || stated.length > 1) {
    throw new CaromError("argument", "region needs exactly one of box, circle, polygon");
  }
  const corners = check.list("box", given.box ?? [origin, origin], "two points");
  if (corners.length !== 2) check.refuse("box", "two points", given.box);
  const circle = check.keys("circle", given.circle ?? noCircle, ["center", "radius"]);
  const points = check
    .list("polygon", given.polygon ?? [], "a list of points")
    .map((point) => check.list("polygon", point, "a list of points"));
  const places = points.flatMap((point) =>
    check.vector("polygon", point.length === 3 ? point.slice(0, 2) : point),
  );
  const bulges = points.map((point) => check.number("polygon", point[2] ?? 0));
  const none = { u32: 0 };
  return scratch.struct([
    { u32: shapeKinds[kind] },
    none, // closed
    ...corners.flatMap((corner) => check.vector("box", corner)),
    ...check.vector("circle.center", circle.center),
    ...origin, // radii
    check.number("circle.radius", circle.radius),
    ...[0, 0, 0], // angle, end_angle, tolerance
    none, // outline
    { u32: scratch.struct(places)[0] },
    bulges.some((bulge) => bulge !== 0) ? { u32: scratch.struct(bulges)[0] } : none,
    { u32: points.length },
    none, // starts
    none, // start_count
  ])[0];
}
