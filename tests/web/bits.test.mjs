// WebAssembly and the native build compute the same bits.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import golden from "../../build/wasm/golden.mjs";
import { project, root, run, World } from "./support.mjs";

test("the golden hash", async () => {
  const lines = [];
  await golden({ print: (line) => lines.push(line) });
  assert.match(lines.join("\n"), /^hash ([0-9a-f]{16}), wanted \1$/m);
});

// A chaotic gas, a pile, driven walls with zones, and curves.
for (const name of [
  "gas",
  "hourglass",
  "magnetic-billiard",
  "melting-crystal",
  "pinball",
  "turning-hexagon",
  "ellipse-caustics",
]) {
  test(`snapshots of ${name} go on bit for bit, both ways`, (t) => {
    const folder = project(t);
    const scene = join(root, "examples", `${name}.toml`);
    const native = (until, ...start) => {
      run(folder, join(root, "build/carom"), "run", ...start, "--until", until, "--save", "out");
      return readFileSync(join(folder, "out"));
    };
    const [middle, end] = [native("1.5", scene), native("3", scene)];
    const { note } = World.restore(end);

    const world = World.fromScene(readFileSync(scene, "utf8"));
    world.advanceTo(1.5, { events: false });
    assert.ok(world.impacts > 0);
    writeFileSync(join(folder, "in"), world.snapshot(note));
    assert.ok(native("3", "--resume", "in").equals(end), "from WebAssembly to native");

    const resumed = World.restore(middle);
    resumed.advanceTo(3, { events: false });
    assert.ok(end.equals(resumed.snapshot(note)), "from native to WebAssembly");
  });
}
