import { fromBinary, fromJsonString } from "@bufbuild/protobuf";
import {
  type Catalogue,
  CatalogueSchema,
  type Language,
  type Scene,
  SceneSchema,
} from "./generated/passerby/catalogue/v1/catalogue_pb.js";

async function get(address: string, root: string | URL): Promise<Response> {
  const response = await fetch(new URL(address, root));
  if (!response.ok) throw new Error(`${response.url} answers with ${response.status}`);
  return response;
}

/** `root` is the server's HTTP port, such as `http://127.0.0.1:8080/`. */
export async function fetchCatalogue(root: string | URL): Promise<Catalogue> {
  const response = await get("catalogue.json", root);
  return fromJsonString(CatalogueSchema, await response.text(), { ignoreUnknownFields: true });
}

/** ICU messages, by the text that each translates. */
export async function fetchDictionary(root: string | URL, language: Language): Promise<Map<string, string>> {
  const response = await get(language.dictionary, root);
  return new Map(Object.entries((await response.json()) as Record<string, string>));
}

export async function fetchScene(root: string | URL, catalogue: Pick<Catalogue, "maps">, zone: string): Promise<Scene> {
  const map = catalogue.maps.find((each) => each.name === zone);
  if (!map) throw new Error(`the catalogue has no map '${zone}'`);
  const response = await get(map.scene, root);
  return fromBinary(SceneSchema, new Uint8Array(await response.arrayBuffer()));
}
