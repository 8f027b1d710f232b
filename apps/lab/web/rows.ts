// The elements of one control.
import { make, setChildren, setText } from "./dom";
import type { Control } from "./protocol";

export type Use = (value?: number, text?: string) => void;

export interface Row {
  element: HTMLElement;
  show(control: Control): void;
}

function shortcutText(key: string): string {
  const name = key.replace("ArrowLeft", "←").replace("ArrowRight", "→");
  return name.replace(/(^|\+)[a-z]$/, (letter) => letter.toUpperCase());
}

function describe(input: HTMLElement, control: Control): void {
  input.title = `${control.tip}  ${shortcutText(control.key)}`.trim();
  input.setAttribute("aria-label", control.label || control.tip);
}

/** A label, and what is to its right. */
function labelled(inputs: HTMLElement[], show: Row["show"]): Row {
  const name = make("span");
  return {
    element: make("label", {}, name, ...inputs),
    show(control): void {
      setText(name, control.label);
      for (const input of inputs) describe(input, control);
      show(control);
    },
  };
}

function textRow({ kind }: Control): Row {
  const element = make(kind === "heading" ? "h2" : "p");
  if (kind === "problem") element.setAttribute("role", "alert");
  return { element, show: (control) => setText(element, control.label) };
}

function buttonRow(_: Control, use: Use): Row {
  const element = make("button", { type: "button", onclick: () => use() });
  return {
    element,
    show(control): void {
      setText(element, control.label);
      describe(element, control);
      element.disabled = !control.enabled;
      element.dataset.key = shortcutText(control.key);
      if (control.kind === "toggle") element.setAttribute("aria-pressed", `${control.value > 0}`);
    },
  };
}

function checkRow(_: Control, use: Use): Row {
  const box = make("input", { type: "checkbox" });
  box.onchange = (): void => use(Number(box.checked));
  return labelled([box], (control) => {
    box.checked = control.value > 0;
  });
}

function choiceRow(_: Control, use: Use): Row {
  const select = make("select");
  select.onchange = (): void => use(select.selectedIndex);
  return labelled([select], (control) => {
    select.length = control.texts.length;
    control.texts.forEach((text, i) => {
      setText(select.options[i], text);
    });
    if (select.selectedIndex !== control.value) select.selectedIndex = control.value;
  });
}

function sliderRow({ least, most, step, texts }: Control, use: Use): Row {
  const range = make("input", { type: "range", min: `${least}`, max: `${most}`, step: `${step}` });
  range.oninput = (): void => use(range.valueAsNumber);
  const number = make("output");
  const row = labelled([range], (control) => {
    if (!range.matches(":active")) range.valueAsNumber = control.value;
    setText(number, control.texts[0] ?? "");
  });
  if (texts.length > 0) row.element.append(number);
  return row;
}

function cellsRow({ kind, texts }: Control, use: Use): Row {
  const known: string[] = [];
  const cells = texts.map((_, i) => {
    const cell = make("input", { type: "text", spellcheck: false, autocapitalize: "off" });
    cell.onchange = (): void => {
      known[i] = cell.value;
      // A Japanese keyboard gives full-width digits.
      use(i, kind === "numbers" ? cell.value.normalize("NFKC") : cell.value);
    };
    return cell;
  });
  return labelled(cells, (control) =>
    cells.forEach((cell, i) => {
      cell.placeholder = control.hint;
      if (cells.length > 1) cell.setAttribute("aria-label", `${control.label} ${"xy"[i]}`);
      // Otherwise it may be being typed in.
      if (known[i] !== control.texts[i]) cell.value = control.texts[i];
      known[i] = control.texts[i];
    }),
  );
}

function listRow(_: Control, use: Use): Row {
  const element = make("div");
  const rows: HTMLElement[] = [];
  element.setAttribute("role", "group");
  return {
    element,
    show(control): void {
      element.setAttribute("aria-label", control.tip);
      control.texts.forEach((text, i) => {
        rows[i] ??= make("button", {
          type: "button",
          onclick: () => use(i, rows[i].textContent ?? ""),
        });
        setText(rows[i], text);
      });
      setChildren(element, rows.slice(0, control.texts.length));
    },
  };
}

const makers: Record<Control["kind"], (control: Control, use: Use) => Row> = {
  heading: textRow,
  problem: textRow,
  button: buttonRow,
  toggle: buttonRow,
  check: checkRow,
  choice: choiceRow,
  slider: sliderRow,
  numbers: cellsRow,
  text: cellsRow,
  list: listRow,
};

export function makeRow(control: Control, use: Use): Row {
  const row = makers[control.kind](control, use);
  row.element.className = control.kind;
  row.element.dataset.id = control.id;
  row.element.style.setProperty("--depth", `${control.depth}`);
  return row;
}

/** Controls with the same shape can be shown by the same row. */
export function shapeOf({ id, kind, place, depth, least, most, texts }: Control): string {
  return [id, kind, place, depth, least, most, kind === "numbers" ? texts.length : 0].join();
}
