// The lab's browser shell: it shows frames, lays out controls and passes events on.
import { Client } from "./client";
import { byId } from "./dom";
import { download, saveDrawing, saveFilm, savePicture, saveScene } from "./downloads";
import { keyOf, watchPointers } from "./input";
import { fieldsOf, fragmentOf, LinkTooLong } from "./link";
import { Panels } from "./panels";
import type { Control, LabEvent, Status } from "./protocol";
import { canvas, showBusy, showLink, showPicture, showStatus, stage } from "./screen";

const patience = 1.5; // seconds without an answer before the page offers to stop the lab
const largestFile = 32 << 20;
const viewKeys = /^( |Enter|Backspace|Arrow.*|[-+=])$/;

const client = new Client(recover);
const panels = new Panels(use);
const chooser = byId<HTMLInputElement>("chooser");

let status: Status | undefined;
let lastScene: (Status["scene"] & { unsaved: boolean }) | undefined;
let drawing = false;
let film: { cancelled: boolean } | undefined;
let restarting = false;

function send(event: LabEvent): void {
  if (film && event.type !== "open" && event.type !== "follow") return;
  if (film) film.cancelled = true;
  client.send(event);
  stage.setAttribute("aria-busy", "true");
  void draw();
}

function report(problem: string): void {
  send({ type: "report", problem });
}

// One frame is asked for at a time, so a slow scene only lowers their rate.
async function draw(): Promise<void> {
  if (drawing) return;
  drawing = true;
  let last = performance.now();
  do {
    const now = await new Promise(requestAnimationFrame);
    if (film) break;
    if (status?.moving) client.send({ type: "tick", seconds: Math.max(0, now - last) / 1000 });
    last = now;
    const answer = await client.ask({ type: "frame" }, Math.min(devicePixelRatio, 3));
    if (!answer.status || !answer.bitmap) continue;
    status = answer.status;
    restarting = false;
    const scene = status.scene ?? lastScene;
    if (scene) lastScene = { ...scene, unsaved: status.unsaved };
    showPicture(answer.bitmap, answer.texts ?? []);
    showStatus(status);
    // While input waits, these would undo what the user has just done to a control.
    if (client.hasEvents) continue;
    panels.show(status.controls);
    stage.setAttribute("aria-busy", "false");
  } while (client.hasEvents || status?.moving);
  drawing = false;
}

function sendSize(): void {
  send({ type: "resize", x: stage.clientWidth, y: stage.clientHeight });
}

function recover(): void {
  if (!status || (restarting && !lastScene)) {
    byId("failed").hidden = false;
    return;
  }
  const givenUp = restarting;
  if (givenUp && lastScene) download(new Blob([lastScene.text]), lastScene.name);
  if (givenUp) lastScene = undefined;
  restarting = true;
  if (film) film.cancelled = true;
  film = undefined;
  client.restart();
  send({ type: "language", tag: status.language });
  sendSize();
  if (lastScene) {
    const { name, unsaved, text } = lastScene;
    send({ type: "open", name, unsaved, bytes: new TextEncoder().encode(text) });
  }
  report(givenUp ? status.words.givenUp : status.words.stopped);
}

async function mayDropWork(): Promise<boolean> {
  // An edit may still be on its way.
  const { unsaved, words } = await client.ask({ type: "brief" });
  return words !== undefined && (!unsaved || confirm(words.dropWork));
}

async function openFile(file: File | undefined): Promise<void> {
  if (!file || !status) return;
  if (file.size > largestFile) return report(status.words.largeFile);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (await mayDropWork()) send({ type: "open", name: file.name, unsaved: false, bytes });
}

async function followLink(): Promise<void> {
  if (location.hash.length < 2) return;
  try {
    const fields = await fieldsOf(location.hash.slice(1));
    if (!("scene" in fields) || (await mayDropWork())) send({ type: "follow", fields });
  } catch (error) {
    const { words } = await client.ask({ type: "brief" });
    report(words?.[error instanceof LinkTooLong ? "longLink" : "damagedLink"] ?? "");
  }
}

async function share({ words }: Status): Promise<void> {
  const { fields } = await client.ask({ type: "link" });
  try {
    if (fields) showLink(new URL(`#${await fragmentOf(fields)}`, location.href).href, words);
  } catch (error) {
    report(error instanceof LinkTooLong ? words.longLink : `${error}`);
  }
}

async function record({ filmLength, moment, words }: Status): Promise<void> {
  const own = { cancelled: false };
  film = own;
  const problem = await saveFilm(client, canvas, filmLength, () => own.cancelled).then(
    () => "",
    (error) => `${words.notExported}${error}`,
  );
  if (film !== own) return;
  await client.ask({ type: "shoot", seconds: moment });
  film = undefined;
  sendSize();
  report(problem);
}

const ownCommands: Record<string, ((status: Status) => unknown) | undefined> = {
  open: () => chooser.click(),
  save: () => saveScene(client),
  share,
  "export.png": () => savePicture(client),
  "export.svg": () => saveDrawing(client),
  "export.film": record,
};

async function use({ id, dropsWork }: Control, value = 0, text = ""): Promise<void> {
  const command = ownCommands[id];
  if (film || !status) return;
  if (id.startsWith("language.")) {
    // In the address it outlasts a reload, and goes into links.
    history.replaceState(null, "", `?lang=${id.split(".")[1]}${location.hash}`);
  }
  if (command) {
    await command(status);
    void draw();
  } else if (!dropsWork || (await mayDropWork())) {
    send({ type: "use", id, value, text });
  }
}

function pressKey(event: KeyboardEvent): void {
  const key = keyOf(event);
  const control = status?.controls.find((one) => one.key === key);
  if (!key || !(control || viewKeys.test(key))) return;
  event.preventDefault();
  if (control?.place === "menu") {
    stage.focus({ preventScroll: true }); // so that a field being typed in takes effect
    void use(control);
  } else {
    send({ type: "key", key });
  }
}

watchPointers(stage, send);
new ResizeObserver(sendSize).observe(stage);
addEventListener("keydown", pressKey);
addEventListener("hashchange", followLink);
addEventListener("click", ({ target, detail }) => {
  // After a click, as against Enter or Space, the keys go back to the view.
  const pressed = (target as Element).closest(".button, .toggle, .check, .list");
  if (detail > 0 && pressed) stage.focus({ preventScroll: true });
});
addEventListener("beforeunload", (event) => status?.unsaved && event.preventDefault());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void openFile(event.dataTransfer?.files[0]);
});
chooser.onchange = async (): Promise<void> => {
  await openFile(chooser.files?.[0]);
  chooser.value = "";
};
byId("stop").onclick = (): void => {
  if (film && client.delay < patience) film.cancelled = true;
  else recover();
};
setInterval(() => {
  if (!status) return;
  const { working, recording, stop } = status.words;
  showBusy(client.delay > patience ? working : film ? recording : "", stop);
}, 250);

send({
  type: "language",
  tag: new URLSearchParams(location.search).get("lang") ?? navigator.language,
});
sendSize();
void followLink();
