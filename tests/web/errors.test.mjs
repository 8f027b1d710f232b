// Bad input throws an error that names the cause, and changes nothing.
import assert from "node:assert/strict";
import test from "node:test";
import { CaromError, World } from "./support.mjs";

const world = new World();
const ball = world.addBall({ radius: 1 });
const gone = world.addBall({ radius: 1, position: [5, 0] });
world.remove(gone);
const before = world.snapshot();
const huge = "[[ball]]\ncount = 1000000000\nradius = 1e-9\nregion = [[0, 0], [1, 1]]";

const cases = [
  [() => world.addBall({ radius: -1 }), "value", /radius/],
  [() => world.addBall({ radius: "1" }), "value", /ball.radius must be a finite number/],
  [() => world.addBall({ radius: 1, mas: 1 }), "value", /unknown key "mas".*"mass"/],
  [() => world.addBall({ radius: 1, count: 2 }), "value", /only in a scene/],
  [() => world.addBall({ radius: 1, grow: { to: NaN } }), "argument", /^grow.to must be a finite/],
  [() => world.addBall({ radius: 1, mass: Math.abs }), "argument", /mass .* not a function/],
  [() => world.addBall(), "argument", /ball must be an object, not undefined/],
  [() => world.addWall({}), "value", /needs one of line/],
  [() => world.set(ball, { mass: Infinity }), "argument", /mass must be a finite number/],
  [() => world.wall(ball), "id", /names a ball, not a wall/],
  [() => world.pose(ball), "id", /not a wall or zone/],
  [() => world.state(gone), "id", /removed/],
  [() => world.states([ball, gone]), "id", /removed/],
  [() => world.state("ball0"), "argument", /an id .* not the text "ball0"/],
  [() => world.set(0n, {}), "argument", /an id/],
  [() => world.setVelocity(ball, { x: 1, y: 2 }), "argument", /velocity must be two numbers/],
  [() => world.setVelocity(ball, [1, NaN]), "value", /velocity/],
  [() => world.setVelocities([1, 2, 3]), "argument", /2 numbers, two for each ball/],
  [() => world.advance("1"), "argument", /duration must be a number/],
  [() => world.advanceTo(NaN), "value", /finite time/],
  [() => world.advance(1, { max_events: 1 }), "argument", /unknown key "max_events".*maxEvents/],
  [() => world.advance(1, { maxWork: 0 }), "argument", /maxWork must be a whole number from 1/],
  [() => world.advance(1, { kinds: ["hit"] }), "argument", /one of impact/],
  [() => world.advance(1, { events: 0 }), "argument", /true or false/],
  [() => world.cast({ from: [0, 0], direction: [0, 0] }), "value", /direction/],
  [() => world.bodiesIn({}), "argument", /exactly one of/],
  [() => world.bodiesIn({ polygon: [] }, { layers: [32] }), "argument", /from 0 to 31/],
  [() => world.predict(ball, {}), "argument", /duration must be a number/],
  [() => world.find("ball", "a\0b"), "argument", /null character/],
  [() => new World({ gravity: 1 }), "value", /gravity must be two numbers/],
  [() => World.fromScene("\nuntil = -1"), "value", /scene:2/],
  [() => World.fromScene(`a = ${"[".repeat(1e5)}`), "value", /nest|deep/],
  [() => World.fromScene(huge), "value", /memory|at most/],
  [() => World.fromScene(before), "argument", /scene must be text/],
  [() => World.restore(before.subarray(0, 40)), "value", /snapshot/],
  [() => World.restore("bytes"), "argument", /Uint8Array/],
];

for (const [call, code, message] of cases) {
  test(`${call}`, () => {
    assert.throws(call, CaromError);
    assert.throws(call, { code, message });
    assert.deepEqual(world.snapshot(), before);
  });
}

test("a world that was disposed of says so", () => {
  const copy = world.copy();
  copy.dispose();
  copy.dispose();
  for (const use of [() => copy.time, () => copy.advance(1), () => copy.states()]) {
    assert.throws(use, { message: /disposed/ });
  }
  assert.ok(world.contains(ball));
});

test("failures use up no stack", () => {
  for (let k = 0; k < 20_000; ++k) assert.throws(() => world.state(gone), CaromError);
  assert.equal(world.state(ball).radius, 1);
});
