// The built library, and what its tests share.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { load } from "../../build/web/carom.mjs";

export { CaromError } from "../../build/web/carom.mjs";
export const { World, version } = await load();
export const root = fileURLToPath(new URL("../..", import.meta.url));

/** As deepEqual for the keys that `wanted` has, with numbers equal to 1e-9. */
export function near(got, wanted, path = "value") {
  if (typeof wanted === "number") {
    assert.ok(Math.abs(got - wanted) < 1e-9, `${path} is ${got}, not ${wanted}`);
  } else if (typeof wanted === "object" && wanted !== null) {
    assert.equal(got.length, wanted.length, `the length of ${path}`);
    for (const key of Object.keys(wanted)) near(got[key], wanted[key], `${path}.${key}`);
  } else {
    assert.equal(got, wanted, path);
  }
}

/** A folder, for the time of a test, with these files and with the site installed as "carom". */
export function project(test, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "carom-"));
  test.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(join(root, "build/web"), join(folder, "node_modules/carom"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** Its output, if it succeeds. */
export function run(cwd, program, ...options) {
  const { status, stdout, stderr, error } = spawnSync(program, options, { cwd, encoding: "utf8" });
  assert.equal(status, 0, `${program}: ${error ?? stdout + stderr}`);
  return stdout;
}

export function checkTypes(folder, file) {
  const options = "--strict --noEmit --allowJs --checkJs --target es2022 --module node16";
  run(folder, "tsc", ...options.split(" "), file);
}
