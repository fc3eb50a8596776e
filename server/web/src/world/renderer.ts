/** WebGL, unless there is no graphics card behind it: a plain canvas is then far faster. */
export function chooseRenderer(): "webgl" | "canvas" {
  const asked = new URLSearchParams(location.search).get("renderer");
  if (asked === "webgl" || asked === "canvas") return asked;
  const gl = document.createElement("canvas").getContext("webgl", { failIfMajorPerformanceCaveat: true });
  const details = gl?.getExtension("WEBGL_debug_renderer_info");
  const name: string = details ? gl?.getParameter(details.UNMASKED_RENDERER_WEBGL) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return gl && !/swiftshader|llvmpipe/i.test(name) ? "webgl" : "canvas";
}
