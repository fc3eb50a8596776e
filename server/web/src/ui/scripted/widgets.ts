import { childrenOf, type wire } from "passerby-client";

import type { Layer } from "../../art.js";
import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { button, el, fill } from "../dom.js";
import { icon, slot } from "../items/slots.js";
import { describe, traitsOf } from "../items/stacks.js";
import { bar } from "../kit/parts.js";
import { type Entry, field, itemSlot } from "./fields.js";

/** Standing, and facing the viewer if it can. */
function portrait(layers: Layer[]): HTMLElement {
  const side = Math.max(16, ...layers.flatMap(({ picture }) => [picture.frames[0].width, picture.frames[0].height]));
  const canvas = el("canvas", {
    className: "portrait",
    width: side,
    height: side,
    role: "img",
    ariaLabel: t("Portrait"),
  });
  for (const { picture, tint = "#ffffff" } of layers) {
    const { source, frame } =
      picture.frames[picture.directions === 4 ? picture.frames.length / 4 : 0] ?? picture.frames[0];
    const sheet = new OffscreenCanvas(frame.width, frame.height);
    const context = sheet.getContext("2d");
    if (!context) continue;
    context.fillStyle = tint;
    context.fillRect(0, 0, frame.width, frame.height);
    for (const operation of ["multiply", "destination-in"] as const) {
      context.globalCompositeOperation = operation;
      context.drawImage(source.resource, -frame.x, -frame.y);
    }
    canvas
      .getContext("2d")
      ?.drawImage(sheet, Math.round(side / 2 - picture.anchor.x * frame.width), side - frame.height);
  }
  return canvas;
}

function pager(page: number, pages: number, turn: (page: number) => void): HTMLElement {
  return el(
    "nav",
    { className: "row pager" },
    button("‹", () => turn(page - 1), { ariaLabel: t("Previous page"), disabled: page <= 1, className: "repeats" }),
    el("span", { className: "quiet" }, `${page} / ${pages}`),
    button("›", () => turn(page + 1), { ariaLabel: t("Next page"), disabled: page >= pages, className: "repeats" }),
  );
}

/**
 * Draws the widgets of one panel. What an update leaves alone keeps its element, so neither a click nor typing is cut
 * short by a bar that moves.
 */
export class Widgets {
  #elements = new WeakMap<wire.Widget, HTMLElement>();
  /** By control and what it first held, so they also outlast a panel that is shown again. */
  #entries = new Map<string, Entry>();
  /** Of the lists that are paged here, by their id. */
  readonly #pages = new Map<string, number>();
  readonly #pagers = new WeakMap<wire.Widget, { state: string; element: HTMLElement }>();

  constructor(
    private readonly game: Game,
    private readonly name: string,
    private readonly redraw: () => void,
  ) {}

  drawAll(body: wire.Widget[]): HTMLElement[] {
    const known = this.#entries;
    this.#entries = new Map();
    // A field on another page still has a say.
    const gather = (widget: wire.Widget): void => {
      const key = this.#keyOf(widget);
      if (key) this.#entries.set(key, known.get(key) ?? this.#entry(widget));
      childrenOf(widget).forEach(gather);
    };
    body.forEach(gather);
    return body.map((each) => this.#draw(each));
  }

  /** For when the art has changed. */
  forgetPictures(): void {
    this.#elements = new WeakMap();
  }

  #keyOf({ control, kind }: wire.Widget): string | undefined {
    if (kind.case === "field") return `${control} ${kind.value.number} ${kind.value.text}`;
    return kind.case === "slot" ? `${control}` : undefined;
  }

  #entry({ control, kind }: wire.Widget): Entry {
    const notify = (): void => this.#send(control);
    return kind.case === "field"
      ? field(control, kind.value, notify)
      : itemSlot(this.game, control, kind.value as wire.Widget_Slot, notify);
  }

  #send(control: number, page = 0): void {
    const entries = [...this.#entries.values()].map((each) => each.read());
    this.game.client.send("panel", { panel: this.name, control, page, entries });
  }

  #draw(widget: wire.Widget): HTMLElement {
    const element =
      this.#entries.get(this.#keyOf(widget) ?? "")?.element ?? this.#elements.get(widget) ?? this.#make(widget);
    this.#elements.set(widget, element);
    if (widget.kind.case === "row") fill(element, ...childrenOf(widget).map((each) => this.#draw(each)));
    if (widget.kind.case === "list") this.#fillList(element, widget, widget.kind.value);
    return element;
  }

  #make({ control, kind }: wire.Widget): HTMLElement {
    const { game } = this;
    switch (kind.case) {
      case "text":
        return el(
          kind.value.style === "heading" ? "h3" : "p",
          { className: `text ${kind.value.style}`, dir: "auto" },
          kind.value.text,
        );
      case "icon":
        return icon(game.art.picture(kind.value.group, kind.value.key), kind.value.key);
      case "item":
        return slot(game, kind.value, () =>
          game.hint.emit([describe(game, kind.value), ...traitsOf(game, kind.value)].join(", ")),
        );
      case "figure":
        return portrait(game.art.layersOf(kind.value));
      case "bar":
        return bar(kind.value.label, kind.value.value, kind.value.most);
      case "button":
        return button(kind.value.label, () => this.#send(control), { disabled: control === 0 });
      default:
        return el("div", { className: kind.case === "list" ? "list" : "row" });
    }
  }

  #fillList(element: HTMLElement, widget: wire.Widget, list: wire.Widget_List): void {
    const isPagedHere = list.page === 0 && list.perPage > 0;
    const pages = isPagedHere ? Math.ceil(list.widgets.length / list.perPage) : list.pages;
    const page = isPagedHere ? Math.min(this.#pages.get(widget.id) ?? 1, pages) : list.page;
    const shown = isPagedHere ? list.widgets.slice((page - 1) * list.perPage, page * list.perPage) : list.widgets;
    const turn = (to: number): void => {
      if (isPagedHere) this.#pages.set(widget.id, to);
      isPagedHere ? this.redraw() : this.#send(widget.control, to);
    };
    const state = `${page}/${pages}`;
    if (this.#pagers.get(widget)?.state !== state)
      this.#pagers.set(widget, { state, element: pager(page, pages, turn) });
    fill(element, ...shown.map((each) => this.#draw(each)), pages > 1 && this.#pagers.get(widget)?.element);
  }
}
