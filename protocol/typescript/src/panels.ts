import type { Panel, ServerMessage, Widget } from "./generated/passerby/wire/v1/wire_pb.js";

/** Those that a row or a list holds. */
export function childrenOf({ kind }: Widget): Widget[] {
  return kind.case === "row" || kind.case === "list" ? kind.value.widgets : [];
}

/** The first that has its id. */
function replace(widgets: Widget[], replacement: Widget): boolean {
  return widgets.some((widget, index) => {
    if (widget.id !== replacement.id) return replace(childrenOf(widget), replacement);
    widgets[index] = replacement;
    return true;
  });
}

/** The windows that scripts have open, by name, each with all its updates. */
export class Panels extends Map<string, Panel> {
  apply({ body }: ServerMessage): void {
    if (body.case === "welcome") this.clear();
    if (body.case !== "panel") return;
    const news = body.value;
    if (news.state === "open") this.set(news.name, news);
    if (news.state === "closed") this.delete(news.name);
    if (news.state === "update") for (const widget of news.body) replace(this.get(news.name)?.body ?? [], widget);
  }
}
