/**
 * Carom for browsers and Node. Any consistent units; angles are in radians, anticlockwise, y up.
 *
 * Definitions take the keys of scene files. Bad input throws `CaromError` and changes nothing.
 */

/** Loads the engine, once, and gives `World`. `wasm` is the address of carom.wasm, relative to this module. */
export function load(options?: { wasm?: string | { href: string } }): Promise<Carom>;

export interface Carom {
  readonly version: string;
  readonly World: WorldConstructor;
}

export class CaromError extends Error {
  private constructor();
  /** After "memory" or "internal", only dispose of the world. */
  readonly code: "argument" | "id" | "value" | "memory" | "internal";
  /** The key or option at fault, such as "radius"; empty if there is none. */
  readonly key: string;
}

export type Vector = readonly [x: number, y: number];
/** Radians, or text such as "30 deg". */
export type Angle = number | string;
/** Names one body of a world, and of its copies and snapshots, until the body is removed. */
export type Id = bigint;
export type Kind = "ball" | "wall" | "zone";

// Definitions

export type TwoPoints = readonly [Vector, Vector];
/** The third number bends the edge that starts here: tan(its arc's angle / 4). */
export type Corner = Vector | readonly [x: number, y: number, bulge: number];
export type Subpaths = readonly Corner[] | readonly (readonly Corner[])[];

export interface Material {
  restitution?: number;
  friction?: number;
  tangential_restitution?: number;
  rolling_resistance?: number;
  restitution_falloff?: number;
}

/** Lists of layer numbers, from 0 to 31. */
export interface Layers {
  layers?: readonly number[];
  collides_with?: readonly number[];
}

export interface Keyframe {
  time: number;
  offset?: Vector;
  angle?: Angle;
}

export interface Motion {
  velocity?: Vector;
  oscillate?: { amplitude: Vector; angular_frequency: Angle; phase?: Angle };
  rotate?: { pivot?: Vector; rate: Angle };
  path?: { keys: readonly Keyframe[]; pivot?: Vector; repeat?: boolean };
  /** The world's time at the motion's start; by default, now. */
  epoch?: number;
}

export interface Body {
  name?: string;
  /** Yours: a whole number below 2^64. It comes back as a bigint only above 2^53 - 1. */
  user_data?: number | bigint;
}

export interface Ball extends Body, Material, Layers {
  position?: Vector;
  velocity?: Vector;
  /** 0 is a point. */
  radius: number;
  mass?: number;
  spin?: Angle;
  inertia_factor?: number;
  table_deceleration?: number;
  linear_drag?: number;
  quadratic_drag?: number;
  magnus?: number;
  charge?: number;
  angle?: Angle;
  grow?: { to: number; rate: number };
  force?: Vector;
}

/** Exactly one of these. */
export interface Region {
  box?: TwoPoints;
  circle?: { center: Vector; radius: number };
  polygon?: readonly Corner[];
}

/** It has exactly one shape. */
export interface Wall extends Body, Material, Layers, Motion, Omit<Region, "polygon"> {
  /** Endless; its free side is on the left. */
  line?: TwoPoints;
  segment?: TwoPoints;
  polyline?: Subpaths;
  polygon?: Subpaths;
  arc?: { center: Vector; radius: number; from: Angle; to: Angle };
  ellipse?: { center: Vector; radii: Vector; angle?: Angle };
  /** SVG path data. */
  outline?: string;
  tolerance?: number;
  thickness?: number;
  solid?: boolean;
  one_way?: boolean;
  kick?: number;
  temperature?: number;
}

export interface Zone extends Body, Region, Motion {
  absorb?: boolean;
  max_speed?: number;
  gravity?: Vector;
  table_deceleration?: number;
  linear_drag?: number;
  quadratic_drag?: number;
  magnus?: number;
  magnetic_field?: number;
}

export interface Settings {
  gravity?: Vector;
  wrap?: TwoPoints;
  ball_collisions?: boolean;
  table_deceleration?: number;
  linear_drag?: number;
  quadratic_drag?: number;
  magnus?: number;
  magnetic_field?: number;
  wrap_walls?: boolean;
  thermostat?: { temperature: number; rate: number };
  seed?: number | bigint;
  max_impacts?: number;
  on_crush?: "stop" | "absorb";
  max_overlap?: number;
}

/** The keys to change; null gives one its default. */
export type Changes<Definition> = { [Key in keyof Definition]?: Definition[Key] | null };

// Results

export type EventKind =
  | "impact"
  | "contact"
  | "release"
  | "wrap"
  | "push_out"
  | "enter"
  | "leave"
  | "absorb";

export interface WorldEvent {
  time: number;
  kind: EventKind;
  ball: Id;
  /** Null for a wrap. */
  other: Id | null;
  /** This and the next two are the ball's, just after the event. */
  position: Vector;
  velocity: Vector;
  spin: number;
  /** Where the two touch, for impact, contact, release and push_out. */
  point: Vector;
  /** Likewise: a unit vector towards `ball`. */
  normal: Vector;
  /** The size of an impact's normal part. This and all below are for impacts. */
  impulse: number;
  /** On `ball`, along the normal turned anticlockwise. */
  tangentialImpulse: number;
  velocityBefore: Vector;
  /** Of the other ball, or of the wall at `point`. */
  otherVelocityBefore: Vector;
  otherVelocity: Vector;
}

/** None of these changes what happens in the world. */
export interface AdvanceOptions {
  /** With false none are kept. */
  events?: boolean;
  /** Pause when this many events are held; with 1, at the next event. */
  maxEvents?: number;
  /** Pause after about this many events of one ball, so that a page stays responsive. */
  maxWork?: number;
  /** Return once no event is pending, and leave the clock there. */
  untilIdle?: boolean;
  /** In a cluster, a contact and a release for each pair that presses. */
  pairEvents?: boolean;
  /** Keep only events of these kinds. An empty list allows all, as for `bodies`. */
  kinds?: readonly EventKind[];
  /** Keep only events whose `ball` or `other` is one of these. */
  bodies?: Iterable<Id>;
  /** Leave out weaker impacts. */
  minImpulse?: number;
}

export interface Progress {
  /** "until" if the time was reached. After "paused", call again to go on. */
  stopped: "until" | "paused" | "max_impacts" | "crushed" | "idle";
  /** In order of time. */
  events: WorldEvent[];
  /** If the world cannot go on: why. */
  message: string;
  /** The balls without room, then the walls that hold them. */
  crushed: Id[];
}

export type Status = "flying" | "touching" | "resting" | "absorbed";

export interface BallState {
  position: Vector;
  velocity: Vector;
  spin: number;
  angle: number;
  radius: number;
  status: Status;
  kineticEnergy: number;
  potentialEnergy: number;
  /** Net wraps on each axis; + is out by the high edge. */
  wraps: Vector;
}

/** The arrays are yours to keep. */
export interface States {
  ids: BigUint64Array;
  /** x, y, x, y, … */
  positions: Float64Array;
  velocities: Float64Array;
  spins: Float64Array;
  angles: Float64Array;
  radii: Float64Array;
  statuses: Status[];
}

/** The shape's point p is now at offset + p turned by `angle`. */
export interface Pose {
  offset: Vector;
  angle: number;
}

/** start + fromWalls + fromMoves - lost = end, to rounding. */
export interface Energy {
  start: number;
  end: number;
  fromWalls: number;
  fromMoves: number;
  lost: number;
}

/** start + fromWalls + fromGravity + fromMoves - lost = end, to rounding. */
export interface Momentum {
  start: Vector;
  end: Vector;
  fromWalls: Vector;
  fromGravity: Vector;
  fromMoves: Vector;
  lost: Vector;
}

/** `other` presses on `ball` with `force`. One between two balls is listed once. */
export interface Contact {
  ball: Id;
  other: Id;
  point: Vector;
  normal: Vector;
  force: Vector;
}

/** A ball sent along a straight line. */
export interface Cast extends Layers {
  from: Vector;
  direction: Vector;
  /** 0, the default, is a ray. */
  radius?: number;
  distance?: number;
  ignore?: Id | null;
}

export interface Hit {
  body: Id;
  distance: number;
  /** Of the centre. */
  position: Vector;
  point: Vector;
  normal: Vector;
}

export interface PredictOptions {
  duration: number;
  /** End at this many impacts of the ball. */
  impacts?: number;
  /** Also give the path a point at this interval. */
  every?: number;
  /** As if there were no other balls, which saves running a copy of them all. */
  alone?: boolean;
}

export interface Forecast {
  events: WorldEvent[];
  /** The ball's centre now, at each event, and at the end. */
  path: Vector[];
  /** One for each point. */
  times: number[];
}

// The world

export interface WorldConstructor {
  /** An empty world at time 0. */
  new (settings?: Settings): World;
  /** From the text of a scene file, TOML or JSON, or from an object of its keys. */
  fromScene(scene: string | object): World;
  /** From the bytes of a snapshot file, whichever platform wrote them. */
  restore(snapshot: Uint8Array | ArrayBuffer): World;
}

export interface World {
  readonly time: number;
  readonly impacts: number;
  /** That of the snapshot which this world was restored from. */
  readonly note: string;

  /** Overlap that an edit makes is undone by the next advance. */
  addBall(ball: Ball): Id;
  addWall(wall: Wall): Id;
  addZone(zone: Zone): Id;
  remove(id: Id): void;

  /** These leave out the keys that are at their defaults. A ball's are those of this instant. */
  ball(id: Id): Ball;
  wall(id: Id): Wall;
  zone(id: Id): Zone;
  settings(): Settings;

  /**
   * A shape replaces the old one. A key of motion starts the motion anew, unless `epoch` is given.
   * An absorbed ball comes back only if it is given a position.
   */
  set(id: Id, changes: Changes<Ball> | Changes<Wall> | Changes<Zone>): void;
  configure(changes: Changes<Settings>): void;

  /** These do nothing to an absorbed ball. */
  setPosition(ball: Id, position: Vector): void;
  setVelocity(ball: Id, velocity: Vector): void;
  setSpin(ball: Id, spin: number): void;
  setForce(ball: Id, force: Vector): void;
  /** At its centre, or at a point of the world, which also changes its spin. */
  applyImpulse(ball: Id, impulse: Vector, point?: Vector): void;
  /** x, y, x, y, … for these balls, or for all. If any is bad, none is set. */
  setVelocities(velocities: ArrayLike<number>, balls?: Iterable<Id>): void;

  /**
   * Moves a wall or zone evenly to `goal` by `goal.time` on the world's clock, so that it hits with
   * its true speed: its shape as defined, turned about `pivot`, then shifted.
   */
  drive(id: Id, goal: { time: number; offset?: Vector; angle?: number }, pivot?: Vector): void;

  /** The result has the same bits however time is cut into calls. */
  advance(duration: number, options?: AdvanceOptions): Progress;
  advanceTo(time: number, options?: AdvanceOptions): Progress;

  /** In order of adding. */
  balls(): Id[];
  walls(): Id[];
  zones(): Id[];
  contains(id: Id | null): boolean;
  /** The first body of that kind and name. */
  find(kind: Kind, name: string): Id | null;
  /** These three also know a removed body, for as long as its last events are to be read. */
  kind(id: Id): Kind;
  name(id: Id): string;
  userData(id: Id): number | bigint;

  state(ball: Id): BallState;
  /** Of these balls, or of all in order of adding. */
  states(balls?: Iterable<Id>): States;
  /** Of a wall or zone. */
  pose(id: Id): Pose;
  energy(): Energy;
  momentum(): Momentum;
  /** For each of `walls()`, the impulse that balls have given it. */
  wallImpulses(): Vector[];
  /** All that press now, as of the last advance. */
  contacts(): Contact[];

  /** The first wall or ball in the way, with all held still. */
  cast(cast: Cast): Hit | null;
  /** The balls, then the walls, then the zones that touch or overlap the region. */
  bodiesIn(region: Region, layers?: Layers): Id[];
  /** What the ball will do if the world is not edited, exactly. */
  predict(ball: Id, options: PredictOptions): Forecast;

  /** It goes on bit for bit as this world would, and knows the same ids. */
  copy(): World;
  /** The bytes of a snapshot file, with a note of yours. */
  snapshot(note?: string): Uint8Array;
  /** Frees its memory now; the garbage collector does so only late. Twice is harmless. */
  dispose(): void;
}
