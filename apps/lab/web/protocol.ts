// What the page and the lab in its worker say to each other. bridge.cpp is the other side.

/** As `Control` in views/control.hpp. */
export interface Control {
  kind:
    | "heading"
    | "problem"
    | "button"
    | "toggle"
    | "check"
    | "choice"
    | "slider"
    | "numbers"
    | "text"
    | "list";
  place: "menu" | "tabs" | "above" | "transport" | "below" | "side";
  id: string;
  label: string;
  key: string;
  value: number;
  texts: string[];
  least: number;
  most: number;
  step: number;
  hint: string;
  tip: string;
  menu: string;
  depth: number;
  enabled: boolean;
  dropsWork: boolean;
}

/** Its numbers run from the `end` of the mark before it to its own. */
export interface Mark {
  kind: "line" | "polygon" | "discs" | "text";
  end: number;
  pen?: { color: string; width: number; dash: number[] };
  fill?: string;
  text?: string;
  align?: CanvasTextAlign;
  bold?: boolean;
  upright?: boolean;
  halo?: number;
}

export interface Picture {
  width: number;
  height: number;
  background: string;
  marks: Mark[];
}

export type Word =
  | "dropWork"
  | "working"
  | "stop"
  | "stopped"
  | "givenUp"
  | "recording"
  | "link"
  | "copy"
  | "copied"
  | "close"
  | "damagedLink"
  | "longLink"
  | "largeFile"
  | "notExported";

export interface Status {
  title: string;
  language: string;
  words: Record<Word, string>;
  controls: Control[];
  help: string;
  problem: string;
  notes: string[];
  cursor: string;
  touchArea: [left: number, top: number, right: number, bottom: number];
  leastHeight: number;
  moving: boolean;
  moment: number;
  filmLength: number;
  unsaved: boolean;
  /** Only when it has changed, and is known to start. */
  scene?: { text: string; name: string };
}

export type Fields = Record<string, string>;

export const Phase = { press: 0, move: 1, release: 2, cancel: 3 } as const;

/** These have no answer. What goes wrong shows in the next `Status`. */
export type LabEvent =
  | { type: "resize"; x: number; y: number }
  | { type: "pointer"; phase: number; x: number; y: number; secondary: boolean; finger: boolean }
  | { type: "zoom"; factor: number; x: number; y: number; dx: number; dy: number }
  | { type: "key"; key: string }
  | { type: "use"; id: string; value: number; text: string }
  | { type: "tick"; seconds: number }
  | { type: "language"; tag: string }
  | { type: "report"; problem: string }
  | { type: "open"; name: string; unsaved: boolean; bytes: Uint8Array }
  | { type: "follow"; fields: Fields };

export type Question =
  | { type: "frame" | "brief" | "picture" | "svg" | "save" | "link" }
  | { type: "shoot"; seconds: number };

export interface Request {
  events: LabEvent[];
  question: Question;
  pixelRatio: number;
}

/** Empty if the question failed. */
export interface Answer {
  status?: Status;
  bitmap?: ImageBitmap;
  /** All that is written in the bitmap. */
  texts?: string[];
  text?: string;
  name?: string;
  fields?: Fields;
  /** A "brief" gives these two of the status alone. */
  words?: Status["words"];
  unsaved?: boolean;
}
