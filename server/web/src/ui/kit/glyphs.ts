/** Strokes on a grid of 24. They are the page's own, so that a game needs no art for them. */
const strokes = {
  bag: "M9 7 7.5 3h9L15 7M9 7h6c3 2.5 5 6 5 9.5 0 3-2 4.5-8 4.5s-8-1.5-8-4.5C4 13 6 9.5 9 7Z",
  chat: "M4 5h16v11h-9l-4 4v-4H4ZM8 9h8M8 12h5",
  close: "M6 6l12 12M18 6 6 18",
  guild: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6ZM12 3v18M4 11h16",
  mail: "M3 6h18v13H3ZM3 7l9 7 9-7",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2ZM9 4v14M15 6v14",
  menu: "M4 6h16M4 12h16M4 18h16",
  more: "M5 11v2M12 11v2M19 11v2",
  party: "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6ZM3 20c0-8 12-8 12 0M16 5c3.5 0 3.5 6 0 6M18 15c2 1 3 2.5 3 5",
  quests: "M6 3h13v15a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3h13M6 3v15M10 8h5M10 12h5",
};

export type Glyph = keyof typeof strokes;

export function glyph(name: Glyph): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "glyph");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", strokes[name]);
  return svg;
}
