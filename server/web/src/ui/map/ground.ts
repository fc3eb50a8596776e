import type { catalogue, Point } from "passerby-client";
import type { Texture } from "pixi.js";
import { type Area, overlap, tilesIn } from "../../world/area.js";
import { idOf } from "../../world/tileset.js";
import type { Zone } from "../../world/zone.js";

const plain = { ground: "#4d6b45", wall: "#14111a73" };

function stamp(context: CanvasRenderingContext2D, { source, frame }: Texture, to: Area): void {
  context.drawImage(source.resource, frame.x, frame.y, frame.width, frame.height, to.x, to.y, to.width, to.height);
}

function shade(context: CanvasRenderingContext2D, zone: Zone, tiles: Point[], colour: string): void {
  context.beginPath();
  for (const tile of tiles) {
    for (const [index, { x, y }] of zone.grid.outlineOf(tile).entries())
      index === 0 ? context.moveTo(x, y) : context.lineTo(x, y);
  }
  context.fillStyle = colour;
  context.fill();
}

/** At this size, flips and animations do not show. */
function paintLayer(context: CanvasRenderingContext2D, zone: Zone, layer: catalogue.Layer, shown: Area): void {
  const { grid } = zone;
  for (const { area, cells } of layer.chunks) {
    if (!area) continue;
    for (const tile of tilesIn(overlap(area, shown))) {
      const gid = cells[(tile.y - area.y) * area.width + tile.x - area.x] ?? 0;
      const tileset = zone.tilesetOf(gid);
      const texture = tileset?.texture(idOf(gid) - tileset.layout.firstGid);
      if (!texture) continue;
      const { x, y } = grid.topLeftOf(tile);
      const size = tileset?.layout.fitsGrid ? grid.cell : { x: texture.width, y: texture.height };
      stamp(context, texture, { x, y: y + grid.cell.y - size.y, width: size.x, height: size.y });
    }
  }
  for (const { npc, tileset, id, topLeft, topRight, bottomLeft } of layer.props) {
    const texture = zone.tilesets[tileset]?.texture(idOf(id));
    if (npc !== undefined || !texture || !topLeft || !topRight || !bottomLeft) continue;
    stamp(context, texture, { ...topLeft, width: topRight.x - topLeft.x, height: bottomLeft.y - topLeft.y });
  }
}

/** Paints a part of a map in small, with what is blocked in shadow. `part` is in the map's pixels. */
export function paintGround(canvas: HTMLCanvasElement, zone: Zone, part: Area): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  const scale = canvas.width / part.width;
  context.setTransform(scale, 0, 0, scale, -part.x * scale, -part.y * scale);
  const shown = zone.grid.tilesUnder(part);
  const tiles = [...tilesIn(overlap(zone.area, shown))];
  shade(context, zone, tiles, plain.ground);
  for (const layer of zone.scene.layers) {
    context.globalAlpha = layer.opacity;
    paintLayer(context, zone, layer, shown);
  }
  context.globalAlpha = 1;
  const walls = tiles.filter(({ x, y }) => zone.terrain.isBlocked(x, y));
  shade(context, zone, walls, plain.wall);
}
