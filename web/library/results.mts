// What the C API writes. Members are read in the order of carom.h.
import type * as api from "./carom.mjs";
import { layout } from "./memory.mjs";

// In the order of their constants.
export const kinds = ["ball", "wall", "zone"] as const;
export const stops = ["until", "paused", "max_impacts", "crushed", "idle"] as const;
const statuses = ["flying", "touching", "resting", "absorbed"] as const;
export const eventKinds = [
  "impact",
  "contact",
  "release",
  "wrap",
  "push_out",
  "enter",
  "leave",
  "absorb",
] as const;

export const u32 = layout((at) => at.u32());
export const u64 = layout((at) => at.u64());
export const f64 = layout((at) => at.f64());
export const vector = layout((at) => at.vector());
export const span = layout((at): [address: number, size: number] => [at.u32(), at.u32()]);

export const event = layout<api.WorldEvent>((at) => ({
  time: at.f64(),
  kind: eventKinds[at.u32()] as api.EventKind,
  ball: at.u64(),
  other: at.u64() || null,
  position: at.vector(),
  velocity: at.vector(),
  spin: at.f64(),
  point: at.vector(),
  normal: at.vector(),
  impulse: at.f64(),
  tangentialImpulse: at.f64(),
  velocityBefore: at.vector(),
  otherVelocityBefore: at.vector(),
  otherVelocity: at.vector(),
}));

export const state = layout<api.BallState>((at) => ({
  position: at.vector(),
  velocity: at.vector(),
  spin: at.f64(),
  angle: at.f64(),
  radius: at.f64(),
  status: statuses[at.u32()] as api.Status,
  kineticEnergy: at.f64(),
  potentialEnergy: at.f64(),
  wraps: [at.i64(), at.i64()],
}));

/** The states of these balls as columns. A game reads them each frame, so this takes a shortcut. */
export function columns(ids: BigUint64Array, memory: ArrayBuffer, address: number): api.States {
  const stride = state.size / 8;
  const doubles = new Float64Array(memory, address, stride * ids.length);
  const words = new Uint32Array(memory, address, 2 * doubles.length);
  const positions = new Float64Array(2 * ids.length);
  const velocities = new Float64Array(2 * ids.length);
  const spins = new Float64Array(ids.length);
  const angles = new Float64Array(ids.length);
  const radii = new Float64Array(ids.length);
  const all: api.Status[] = new Array(ids.length);
  for (let k = 0, at = 0; k < ids.length; ++k, at += stride) {
    positions[2 * k] = doubles[at] as number;
    positions[2 * k + 1] = doubles[at + 1] as number;
    velocities[2 * k] = doubles[at + 2] as number;
    velocities[2 * k + 1] = doubles[at + 3] as number;
    spins[k] = doubles[at + 4] as number;
    angles[k] = doubles[at + 5] as number;
    radii[k] = doubles[at + 6] as number;
    all[k] = statuses[words[2 * (at + 7)] as number] as api.Status;
  }
  return { ids, positions, velocities, spins, angles, radii, statuses: all };
}

export const pose = layout<api.Pose>((at) => ({ offset: at.vector(), angle: at.f64() }));

export const energy = layout<api.Energy>((at) => ({
  start: at.f64(),
  end: at.f64(),
  fromWalls: at.f64(),
  fromMoves: at.f64(),
  lost: at.f64(),
}));

export const momentum = layout<api.Momentum>((at) => ({
  start: at.vector(),
  end: at.vector(),
  fromWalls: at.vector(),
  fromGravity: at.vector(),
  fromMoves: at.vector(),
  lost: at.vector(),
}));

export const contact = layout<api.Contact>((at) => ({
  ball: at.u64(),
  other: at.u64(),
  point: at.vector(),
  normal: at.vector(),
  force: at.vector(),
}));

export const hit = layout<api.Hit>((at) => ({
  body: at.u64(),
  distance: at.f64(),
  position: at.vector(),
  point: at.vector(),
  normal: at.vector(),
}));

export const forecast = layout((at) => ({
  events: at.u32(),
  eventCount: at.u32(),
  path: at.u32(),
  times: at.u32(),
  pointCount: at.u32(),
}));
