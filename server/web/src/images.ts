import type { catalogue } from "passerby-client";
import { Color, ImageSource, Rectangle, Texture } from "pixi.js";

function withoutColour(bitmap: ImageBitmap, colour: string): Promise<ImageBitmap> {
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  if (!context) return Promise.resolve(bitmap);
  context.drawImage(bitmap, 0, 0);
  const image = context.getImageData(0, 0, bitmap.width, bitmap.height);
  const [red, green, blue] = new Color(colour).toUint8RgbArray();
  for (let at = 0; at < image.data.length; at += 4) {
    if (image.data[at] === red && image.data[at + 1] === green && image.data[at + 2] === blue) image.data[at + 3] = 0;
  }
  return createImageBitmap(image);
}

/** How many rows at the top of a texture are clear. */
export function headroomOf({ source, frame }: Texture): number {
  const context = new OffscreenCanvas(frame.width, frame.height).getContext("2d");
  context?.drawImage(source.resource, -frame.x, -frame.y);
  const bytes = context?.getImageData(0, 0, frame.width, frame.height).data;
  const first = bytes?.findIndex((byte, at) => at % 4 === 3 && byte > 0) ?? 0;
  return Math.floor(Math.max(first, 0) / 4 / frame.width);
}

/** The game's images, each fetched once. */
export class Images {
  readonly #fetching = new Map<string, Promise<void>>();
  readonly #sources = new Map<string, ImageSource>();

  /** Rejects if the server cannot be reached. An image that is missing or damaged is only left out. */
  async load(images: (catalogue.Image | undefined)[]): Promise<void> {
    await Promise.all(
      images.map((image) => {
        if (!image?.address) return undefined;
        const key = image.address + image.transparent;
        if (!this.#fetching.has(key)) this.#fetching.set(key, this.#fetch(image, key));
        return this.#fetching.get(key);
      }),
    );
  }

  source(image: catalogue.Image | undefined): ImageSource | undefined {
    return image && this.#sources.get(image.address + image.transparent);
  }

  /** Nothing if the part does not lie within the image. */
  cut(image: catalogue.Image | undefined, x: number, y: number, width: number, height: number): Texture | undefined {
    const source = this.source(image);
    if (!source || !(width > 0 && height > 0 && x + width <= source.width && y + height <= source.height))
      return undefined;
    return new Texture({ source, frame: new Rectangle(x, y, width, height) });
  }

  async #fetch(image: catalogue.Image, key: string): Promise<void> {
    let file: Blob;
    try {
      file = await (await fetch(image.address)).blob();
    } catch (error) {
      this.#fetching.delete(key);
      throw error;
    }
    try {
      const bitmap = await createImageBitmap(file);
      const resource = image.transparent ? await withoutColour(bitmap, image.transparent) : bitmap;
      this.#sources.set(key, new ImageSource({ resource, scaleMode: "nearest" }));
    } catch (error) {
      console.warn(`${image.address} cannot be drawn`, error);
    }
  }
}
