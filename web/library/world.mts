// Each method is one or two calls of the C API. carom.d.mts states the contracts.
import { bytesAt, c, cursorAt, listAt, memory, run, Scratch, textAt } from "./call.mjs";
import type * as api from "./carom.mjs";
import * as check from "./checks.mjs";
import { CaromError } from "./error.mjs";
import type { Layout } from "./memory.mjs";
import * as write from "./options.mjs";
import * as read from "./results.mjs";

const forgotten = new FinalizationRegistry<number>((address) => c("world_destroy")(address));
const settingsId = 0n;

/** A carom_world that is made already. Users cannot make one of these. */
class Made {
  constructor(
    readonly address: number,
    readonly note = "",
  ) {}
}

function kindConstant(kind: unknown): number {
  return 1 + check.choice("kind", kind, read.kinds);
}

function result<Value>(
  value: Layout<Value>,
  fill: (scratch: Scratch, address: number, size: number) => void,
): Value {
  return Scratch.use((scratch) => scratch.result(value, (...out) => fill(scratch, ...out)));
}

function list<Value>(
  item: Layout<Value>,
  fill: (scratch: Scratch, items: number, count: number) => void,
): Value[] {
  return Scratch.use((scratch) => scratch.list(item, (...out) => fill(scratch, ...out)));
}

function make(fill: (scratch: Scratch, world: number) => void): Made {
  return new Made(result(read.u32, fill));
}

export class World implements api.World {
  readonly note: string;
  #address: number;

  constructor(settings: api.Settings | Made = {}) {
    const made =
      settings instanceof Made ? settings : make((_, to) => run("world_create", 0, 0, to));
    this.#address = made.address;
    this.note = made.note;
    forgotten.register(this, made.address, this);
    if (!(settings instanceof Made)) this.configure(settings);
  }

  static fromScene(scene: string | object): World {
    const isObject = typeof scene === "object" && scene !== null && !(Symbol.iterator in scene);
    const text = isObject ? check.json("scene", scene) : check.text("scene", scene);
    return new World(make((s, to) => run("world_from_scene", s.text("scene", text), to)));
  }

  static restore(snapshot: Uint8Array | ArrayBuffer): World {
    const bytes = snapshot instanceof ArrayBuffer ? new Uint8Array(snapshot) : snapshot;
    if (!ArrayBuffer.isView(bytes)) check.refuse("snapshot", "a Uint8Array", bytes);
    return Scratch.use((s) => {
      const note = s.room(read.span.size);
      const address = s.result(read.u32, (to) => run("world_restore", s.span(bytes), to, note));
      return new World(new Made(address, textAt(...read.span.read(cursorAt(note)))));
    });
  }

  copy(): World {
    return new World(make((_, to) => this.#run("world_copy", to)));
  }

  snapshot(note = ""): Uint8Array {
    check.text("note", note);
    return bytesAt(...result(read.span, (s, to) => this.#run("snapshot", s.span(note), to)));
  }

  dispose(): void {
    forgotten.unregister(this);
    c("world_destroy")(this.#address);
    this.#address = 0;
  }

  get #world(): number {
    if (this.#address === 0) throw new CaromError("argument", "this world was disposed of");
    return this.#address;
  }

  #run(name: string, ...values: (number | bigint)[]): void {
    run(name, this.#world, ...values);
  }

  // Definitions

  addBall(ball: api.Ball): api.Id {
    return this.#add("ball", ball);
  }

  addWall(wall: api.Wall): api.Id {
    return this.#add("wall", wall);
  }

  addZone(zone: api.Zone): api.Id {
    return this.#add("zone", zone);
  }

  #add(kind: api.Kind, keys: object): api.Id {
    const json = check.json(kind, keys);
    return result(read.u64, (s, to) =>
      this.#run("add_json", kindConstant(kind), s.text(kind, json), to),
    );
  }

  remove(id: api.Id): void {
    this.#run("remove", check.id("id", id));
  }

  ball(id: api.Id): api.Ball {
    return this.#body("ball", id);
  }

  wall(id: api.Id): api.Wall {
    return this.#body("wall", id);
  }

  zone(id: api.Id): api.Zone {
    return this.#body("zone", id);
  }

  settings(): api.Settings {
    return this.#keys(settingsId);
  }

  #body<Body extends api.Body>(kind: api.Kind, id: api.Id): Body {
    if (this.kind(id) !== kind) {
      throw new CaromError("id", `this id names a ${this.kind(id)}, not a ${kind}`);
    }
    const body = this.#keys<Body>(id);
    if (body.user_data !== undefined) body.user_data = this.userData(id); // JSON.parse rounds it
    return body;
  }

  #keys<Keys>(id: api.Id): Keys {
    return JSON.parse(textAt(result(read.u32, (_, to) => this.#run("get_json", id, to))));
  }

  set(id: api.Id, changes: object): void {
    this.#change(check.id("id", id), check.json("changes", changes));
  }

  configure(changes: api.Changes<api.Settings>): void {
    this.#change(settingsId, check.json("settings", changes));
  }

  #change(id: api.Id, json: string): void {
    Scratch.use((s) => this.#run("set_json", id, s.text("changes", json)));
  }

  // Moving bodies

  setPosition(ball: api.Id, position: api.Vector): void {
    this.#setVector(ball, "position", position);
  }

  setVelocity(ball: api.Id, velocity: api.Vector): void {
    this.#setVector(ball, "velocity", velocity);
  }

  setForce(ball: api.Id, force: api.Vector): void {
    this.#setVector(ball, "force", force);
  }

  #setVector(ball: api.Id, key: string, value: api.Vector): void {
    Scratch.use((s) =>
      this.#run(`set_${key}`, check.id("ball", ball), write.vector(s, key, value)),
    );
  }

  setSpin(ball: api.Id, spin: number): void {
    this.#run("set_spin", check.id("ball", ball), check.number("spin", spin));
  }

  applyImpulse(ball: api.Id, impulse: api.Vector, point?: api.Vector): void {
    Scratch.use((s) => {
      const at = point === undefined ? 0 : write.vector(s, "point", point);
      this.#run("apply_impulse", check.id("ball", ball), write.vector(s, "impulse", impulse), at);
    });
  }

  setVelocities(velocities: ArrayLike<number>, balls?: Iterable<api.Id>): void {
    const ids = this.#theseOrAll(balls);
    const wanted = `${2 * ids.length} numbers, two for each ball`;
    const given = check.list("velocities", velocities, wanted);
    if (given.length !== 2 * ids.length) check.refuse("velocities", wanted, given);
    const numbers = Float64Array.from(given, (each) => check.number("velocities", each));
    Scratch.use((s) =>
      this.#run("set_velocities", s.bytes(ids)[0], s.bytes(numbers)[0], ids.length),
    );
  }

  drive(id: api.Id, goal: object, pivot?: api.Vector): void {
    Scratch.use((s) => {
      const about = pivot === undefined ? 0 : write.vector(s, "pivot", pivot);
      this.#run("drive", check.id("id", id), write.keyframe(s, goal), about);
    });
  }

  // Time

  get time(): number {
    return c("time")(this.#world);
  }

  get impacts(): number {
    return Number(c("impacts")(this.#world));
  }

  advance(duration: number, options: api.AdvanceOptions = {}): api.Progress {
    return this.#advance("advance", check.number("duration", duration), options);
  }

  advanceTo(time: number, options: api.AdvanceOptions = {}): api.Progress {
    return this.#advance("advance_to", check.number("time", time), options);
  }

  #advance(name: string, time: number, options: api.AdvanceOptions): api.Progress {
    return Scratch.use((s) => {
      const stop = s.result(read.u32, (to) =>
        this.#run(name, time, ...write.advance(s, options), to),
      );
      const events = s.list(read.event, (...to) => this.#run("events", read.event.size, ...to));
      const message = s.room(read.u32.size);
      const crushed = s.list(read.u64, (...to) => this.#run("stop_cause", message, ...to));
      const stopped = read.stops[stop] as api.Progress["stopped"];
      return { stopped, events, message: textAt(cursorAt(message).u32()), crushed };
    });
  }

  // Reading

  balls(): api.Id[] {
    return this.#all("ball");
  }

  walls(): api.Id[] {
    return this.#all("wall");
  }

  zones(): api.Id[] {
    return this.#all("zone");
  }

  #all(kind: api.Kind): api.Id[] {
    return list(read.u64, (_, ...to) => this.#run("bodies", kindConstant(kind), ...to));
  }

  // All of them are copied in one piece, which is far quicker than a bigint for each.
  #theseOrAll(balls: Iterable<api.Id> | undefined): BigUint64Array {
    if (balls !== undefined) return check.ids("balls", balls);
    const [address, count] = result(read.span, (_, to) =>
      this.#run("bodies", kindConstant("ball"), to, to + read.u32.size),
    );
    return new BigUint64Array(bytesAt(address, count * read.u64.size).buffer);
  }

  contains(id: api.Id | null): boolean {
    return id !== null && c("contains")(this.#world, check.id("id", id)) !== 0;
  }

  find(kind: api.Kind, name: string): api.Id | null {
    check.text("name", name);
    const id = result(read.u64, (s, to) =>
      this.#run("find", kindConstant(kind), s.text("name", name), to),
    );
    return id || null;
  }

  kind(id: api.Id): api.Kind {
    return read.kinds[c("kind_of")(check.id("id", id)) - 1] ?? check.refuse("id", "an id", id);
  }

  name(id: api.Id): string {
    return textAt(result(read.u32, (_, to) => this.#run("name", check.id("id", id), to)));
  }

  userData(id: api.Id): number | bigint {
    const data = result(read.u64, (_, to) => this.#run("user_data", check.id("id", id), to));
    return data > Number.MAX_SAFE_INTEGER ? data : Number(data);
  }

  state(ball: api.Id): api.BallState {
    const id = check.id("ball", ball);
    return result(read.state, (s, ...to) => this.#run("states", s.struct([id])[0], 1, ...to));
  }

  states(balls?: Iterable<api.Id>): api.States {
    const ids = this.#theseOrAll(balls);
    return Scratch.use((s) => {
      const states = s.room(ids.length * read.state.size);
      this.#run("states", s.bytes(ids)[0], ids.length, states, read.state.size);
      return read.columns(ids, memory(), states);
    });
  }

  pose(id: api.Id): api.Pose {
    return result(read.pose, (_, to) => this.#run("get_pose", check.id("id", id), to));
  }

  energy(): api.Energy {
    return result(read.energy, (_, ...to) => this.#run("get_energy", ...to));
  }

  momentum(): api.Momentum {
    return result(read.momentum, (_, ...to) => this.#run("get_momentum", ...to));
  }

  wallImpulses(): api.Vector[] {
    return list(read.vector, (_, ...to) => this.#run("wall_impulses", ...to));
  }

  contacts(): api.Contact[] {
    return list(read.contact, (_, ...to) => this.#run("contacts", read.contact.size, ...to));
  }

  // Queries

  cast(cast: api.Cast): api.Hit | null {
    const hit = result(read.hit, (s, ...to) => this.#run("cast", ...write.cast(s, cast), ...to));
    return hit.body === 0n ? null : hit;
  }

  bodiesIn(region: api.Region, layers?: api.Layers): api.Id[] {
    return list(read.u64, (s, ...to) => {
      const met = layers === undefined ? 0 : write.layers(s, layers);
      this.#run("bodies_in", write.region(s, region), met, ...to);
    });
  }

  predict(ball: api.Id, options: api.PredictOptions): api.Forecast {
    const id = check.id("ball", ball);
    const { events, eventCount, path, times, pointCount } = result(read.forecast, (s, ...to) =>
      this.#run("predict", id, ...write.predict(s, options), ...to, read.event.size),
    );
    return {
      events: listAt(events, eventCount, read.event),
      path: listAt(path, pointCount, read.vector),
      times: listAt(times, pointCount, read.f64),
    };
  }
}
