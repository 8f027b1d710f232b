// node wasm.mjs LIBRARY SNAPSHOT FRAMES: prints the CPU seconds and the impacts of that run.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [library, snapshot, frames] = process.argv.slice(2);
const { load } = await import(pathToFileURL(library));
const { World } = await load();

function play(count) {
  const world = World.restore(readFileSync(snapshot));
  const start = process.cpuUsage();
  for (let frame = 1; frame <= count; ++frame) {
    world.advanceTo(frame / 60, { events: false });
    world.states();
  }
  const { user, system } = process.cpuUsage(start);
  return [(user + system) / 1e6, world.impacts];
}

play(frames / 3); // Node optimises what it has seen running
console.log(play(Number(frames)).join(" "));
