import type { Socket } from "./socket.js";

export function openSocket(url: string): Socket {
  return new WebSocket(url);
}
