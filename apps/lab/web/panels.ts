// Lays out the lab's controls: each in the element that is named after its place.
import { byId, make, setChildren, setText } from "./dom";
import type { Control } from "./protocol";
import { makeRow, type Row, shapeOf } from "./rows";

const places = ["tabs", "above", "transport", "below", "side"] as const;

export class Panels {
  private rows = new Map<string, Row & { shown?: string }>();
  private readonly menus: HTMLDetailsElement[] = [];

  constructor(private readonly use: (control: Control, value: number, text: string) => void) {
    addEventListener("pointerdown", (event) => this.closeMenus(event.target as Node));
    addEventListener("focusin", (event) => this.closeMenus(event.target as Node));
    addEventListener("keydown", (event) => event.key === "Escape" && this.closeMenus());
  }

  show(controls: Control[]): void {
    const old = this.rows;
    this.rows = new Map();
    const elementOf = (control: Control): HTMLElement => {
      const shape = shapeOf(control);
      const row = old.get(shape) ?? this.newRow(control);
      const state = JSON.stringify(control);
      if (row.shown !== state) row.show(control);
      row.shown = state;
      this.rows.set(shape, row);
      return row.element;
    };
    for (const place of places) {
      setChildren(byId(place), controls.filter((one) => one.place === place).map(elementOf));
    }
    const items = controls.filter((one) => one.place === "menu");
    [...new Set(items.map((item) => item.menu))].forEach((title, i) => {
      this.menus[i] ??= byId("menu").appendChild(make("details", {}, make("summary"), make("div")));
      const [summary, list] = this.menus[i].children;
      setText(summary, title);
      setChildren(list, items.filter((item) => item.menu === title).map(elementOf));
    });
  }

  private newRow(control: Control): Row & { shown?: string } {
    const row: Row & { shown?: string } = makeRow(control, (value = 0, text = "") => {
      row.shown = undefined; // the lab may refuse the change, and then its value must come back
      this.closeMenus();
      this.use(control, value, text);
    });
    return row;
  }

  private closeMenus(except: Node | null = null): void {
    for (const menu of this.menus) menu.open &&= menu.contains(except);
  }
}
