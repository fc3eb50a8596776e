/** The part of a WebSocket that a client needs. The browser's has it, and so has that of the package `ws`. */
export interface Socket {
  binaryType: string;
  send(bytes: ArrayBuffer): void;
  close(): void;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
}
