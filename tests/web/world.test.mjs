// Each member of each result, against closed forms.
import assert from "node:assert/strict";
import test from "node:test";
import { near, World } from "./support.mjs";

const points = (...xy) => xy.flatMap((x, k) => (k % 2 ? [] : [[x, xy[k + 1]]]));
const floor = { line: points(0, 0, 1, 0) };

// A mass of 2 meets, at time 1, a floor that rises at 1. The normal impulse is 2 * 1.5 * 4. Friction
// takes 0.05 of that from the momentum along the floor, and turns a disc of inertia 1/4 by its rim.
function glance() {
  const world = new World();
  const wall = world.addWall({ ...floor, velocity: [0, 1], restitution: 0.5, friction: 0.05 });
  const ball = world.addBall({ position: [0, 4.5], velocity: [5, -3], radius: 0.5, mass: 2 });
  return { world, wall, ball };
}

test("an impact", () => {
  const { world, wall, ball } = glance();
  const impact = {
    time: 1,
    kind: "impact",
    ball,
    other: wall,
    position: [5, 1.5],
    velocity: [4.7, 3],
    spin: -1.2,
    point: [5, 1],
    normal: [0, 1],
    impulse: 12,
    tangentialImpulse: 0.6,
    velocityBefore: [5, -3],
    otherVelocityBefore: [0, 1],
    otherVelocity: [0, 1],
  };
  const forecast = { events: [impact], path: points(0, 4.5, 5, 1.5, 9.7, 4.5), times: [0, 1, 2] };
  near(world.predict(ball, { duration: 2 }), forecast);
  near(
    world.predict(ball, { duration: 2, impacts: 1, every: 0.6, alone: true }).times,
    [0, 0.6, 1],
  );
  near(world.advance(2), { stopped: "until", events: [impact], message: "", crushed: [] });
  near([world.time, world.impacts], [2, 1]);
});

test("states and ledgers", () => {
  const { world, wall, ball } = glance();
  const dot = world.addBall({ position: [0, 9], radius: 0 });
  world.advanceTo(3);
  const kineticEnergy = 4.7 ** 2 + 3 ** 2 + 1.2 ** 2 / 8;
  const turning = { spin: -1.2, angle: -2.4, radius: 0.5, status: "flying", kineticEnergy };
  near(world.state(ball), { position: [14.4, 7.5], velocity: [4.7, 3], ...turning });
  near(world.states(), {
    ids: [ball, dot],
    positions: [14.4, 7.5, 0, 9],
    velocities: [4.7, 3, 0, 0],
    spins: [-1.2, 0],
    angles: [-2.4, 0],
    radii: [0.5, 0],
  });
  assert.ok(world.states().positions instanceof Float64Array);
  near(world.states([dot]).positions, [0, 9]);
  near(world.pose(wall), { offset: [0, 3], angle: 0 });
  near(world.energy(), { start: 34, end: kineticEnergy, fromWalls: 12, lost: 46 - kineticEnergy });
  near(world.momentum(), { start: [10, -6], end: [9.4, 6], fromWalls: [-0.6, 12], lost: [0, 0] });
  near(world.wallImpulses(), [[0.6, -12]]);
});

test("a ball at rest, and one that wraps", () => {
  const world = new World({ gravity: [0, -10], wrap: points(0, -5, 4, 5) });
  const wall = world.addWall(floor);
  const ball = world.addBall({ position: [1, 0.5], radius: 0.5, mass: 2 });
  world.advance(1);
  near(world.contacts(), [{ ball, other: wall, point: [1, 0], normal: [0, 1], force: [0, 20] }]);
  near(world.state(ball), { status: "resting", potentialEnergy: 10 });
  near(world.momentum().fromGravity, [0, -20]);
  world.setVelocity(ball, [-3, 0]);
  near(world.advance(2, { kinds: ["wrap"] }).events, [{ other: null }, { time: 1 + 5 / 3 }]);
  near(world.state(ball).wraps, [-2, 0]);
  near([world.states().statuses, world.energy().fromMoves], [["touching"], 9]);
});

test("options pause and filter", () => {
  const { world, wall } = glance();
  const far = world.addZone({ box: points(90, 90, 91, 91) });
  const outcome = (options) => {
    const { stopped, events } = world.copy().advance(2, options);
    return `${stopped} ${events.length}`;
  };
  assert.equal(outcome({ maxEvents: 1 }), "paused 1");
  assert.equal(outcome({ events: false }), "until 0");
  assert.equal(outcome({ kinds: ["enter"] }), "until 0");
  assert.equal(outcome({ bodies: [far] }), "until 0");
  assert.equal(outcome({ bodies: new Set([far, wall]), minImpulse: 11 }), "until 1");
  assert.equal(outcome({ minImpulse: 13 }), "until 0");
  world.remove(far);
  assert.equal(outcome({ untilIdle: true }), "idle 1");
  world.configure({ max_impacts: 1 });
  assert.equal(outcome({}), "max_impacts 1");
});

test("maxWork bounds a call", () => {
  const world = World.fromScene({
    wall: [{ box: points(0, 0, 1, 1) }],
    ball: [{ count: 9, region: points(0, 0, 1, 1), radius: 0.01, speed: 1 }],
  });
  assert.equal(world.advance(1e9, { maxWork: 100 }).stopped, "paused");
  assert.ok(world.impacts > 0 && world.impacts < 200);
});

test("a driven wall crushes a ball", () => {
  const world = new World();
  const piston = world.addWall(floor);
  world.addWall({ line: points(1, 2, 0, 2) });
  const ball = world.addBall({ name: "egg", position: [0, 1], radius: 0.5, restitution: 0 });
  world.drive(piston, { time: 2, offset: [0, 2] });
  const { stopped, message, crushed } = world.advance(2);
  assert.deepEqual([stopped, crushed[0], crushed.length], ["crushed", ball, 3]);
  assert.match(message, /egg/);
  world.remove(ball);
  world.drive(piston, { time: 3, angle: Math.PI }, [1, 0]);
  world.advanceTo(3);
  near(world.pose(piston), { offset: [2, 0], angle: Math.PI });
});

// An impulse of 2 at the rim of a disc of inertia 1/4 adds a spin of 4.
test("setters", () => {
  const { world, ball } = glance();
  world.setPosition(ball, new Float32Array([0, 5]));
  world.setVelocities([1, 0]);
  world.setSpin(ball, 1);
  world.setForce(ball, [4, 0]);
  world.applyImpulse(ball, [0, 2], [0.5, 5]);
  world.applyImpulse(ball, [2, 0]);
  world.advance(1);
  near(world.state(ball), { position: [3, 6], angle: 5 });
});

test("definitions come back, and change key by key", () => {
  const world = new World({ linear_drag: 1 });
  const keys = { name: '玉 "<b>"', position: [0.1, 1e-7], radius: 1, user_data: 2n ** 64n - 1n };
  const ball = world.addBall({ ...keys, mass: 3, friction: undefined });
  world.set(ball, { mass: null, layers: new Uint8Array([1, 31]) });
  assert.deepEqual(world.ball(ball), { ...keys, layers: [1, 31] });
  assert.deepEqual([world.find("ball", keys.name), world.name(ball)], [ball, keys.name]);
  assert.equal(world.find("wall", keys.name), null);

  const wall = world.addWall({ outline: "M 0 0 Q 1 1 2 0", rotate: { rate: "180 deg" } });
  near(world.wall(wall), { outline: "M 0 0 Q 1 1 2 0", rotate: { rate: Math.PI } });
  const zone = world.addZone({ circle: { center: [0, 0], radius: 1 }, user_data: 5 });
  assert.deepEqual([world.zone(zone).user_data, world.kind(zone)], [5, "zone"]);
  assert.deepEqual([world.balls(), world.walls(), world.zones()], [[ball], [wall], [zone]]);
  world.configure({ gravity: [0, -1] });
  assert.deepEqual(world.settings(), { gravity: [0, -1], linear_drag: 1 });
});

test("queries", () => {
  const { world, wall, ball } = glance();
  const down = { from: [0, 9], direction: [0, -2], radius: 1 };
  const hit = { body: ball, distance: 3, position: [0, 6], point: [0, 5], normal: [0, 1] };
  near(world.cast(down), hit);
  near(world.cast({ ...down, ignore: ball }), { body: wall, distance: 8 });
  assert.equal(world.cast({ ...down, distance: 2 }), null);
  assert.equal(world.cast({ ...down, collides_with: [1] }), null);

  assert.deepEqual(world.bodiesIn({ box: points(-1, -1, 1, 9) }), [ball, wall]);
  assert.deepEqual(world.bodiesIn({ box: points(-1, -1, 1, 9) }, { collides_with: [] }), []);
  assert.deepEqual(world.bodiesIn({ circle: { center: [2, 4.5], radius: 1.6 } }), [ball]);
  // A bulge of 1 makes the lower edge a half circle of radius 2, which reaches down to y = 4.
  const above = points(2, 6, 0, 8);
  assert.deepEqual(world.bodiesIn({ polygon: [[-2, 6], ...above] }), []);
  assert.deepEqual(world.bodiesIn({ polygon: [[-2, 6, 1], ...above] }), [ball]);
});

test("results outlive the growth of memory", () => {
  const { world } = glance();
  const [before, snapshot] = [world.states(), world.snapshot()];
  const count = 200_000;
  const crowd = World.fromScene({ ball: [{ count, region: points(0, 0, 9, 9), radius: 0.001 }] });
  assert.equal(crowd.states().radii.at(-1), 0.001);
  crowd.dispose();
  near(before.positions, [0, 4.5]);
  assert.deepEqual(World.restore(snapshot.buffer).states(), before);
});
