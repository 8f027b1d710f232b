// The site as an installed package: its docs, its types and its version.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { checkTypes, project, root, run, version, World } from "./support.mjs";

test("the examples of the docs run, and fit the types", (t) => {
  const page = readFileSync(join(root, "docs/javascript.md"), "utf8");
  const examples = [...page.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]).join("");
  const folder = project(t, {
    "docs.mjs": examples.replace('"./carom.mjs"', '"carom"'),
    "main.mjs": `import assert from "node:assert";
      console.assert = (holds) => { assert.ok(holds); console.log("held"); };
      await import("./docs.mjs");`,
  });
  const asserted = examples.match(/console\.assert/g).length;
  assert.equal(run(folder, process.execPath, "main.mjs"), "held\n".repeat(asserted));
  checkTypes(folder, "docs.mjs");
});

test("the types have exactly the keys of the table of fields", (t) => {
  const world = new World();
  const unknown = { zzzzzzzzzzzz: 0 };
  const callers = { Ball: "addBall", Wall: "addWall", Zone: "addZone", Settings: "configure" };
  const lines = Object.entries(callers).map(([type, method]) => {
    let keys;
    try {
      world[method](unknown);
    } catch ({ message }) {
      keys = message.match(/the keys here are (.*)/)[1].split(", ");
    }
    const members = keys.map((key) => `${key}: 0`).join(", ");
    return `export const ${type}: Record<keyof carom.${type}, 0> = { ${members} };`;
  });
  const source = ['import type * as carom from "carom";', ...lines].join("\n");
  checkTypes(project(t, { "keys.mts": source }), "keys.mts");
});

test("the version is that of the package", () => {
  assert.equal(version, JSON.parse(readFileSync(join(root, "build/web/package.json"))).version);
});

test("a load that failed can be tried again with another address", (t) => {
  const folder = project(t, {
    "main.mjs": `import { load } from "carom";
      await load({ wasm: "missing.wasm" }).catch(({ message }) => console.log(message));
      const { World } = await load({ wasm: new URL("node_modules/carom/carom.wasm", import.meta.url) });
      console.log(new World().time);`,
  });
  assert.match(run(folder, process.execPath, "main.mjs"), /missing\.wasm.*\n0\n$/);
});
