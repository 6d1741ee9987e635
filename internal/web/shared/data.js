// Reading what Go has put in a page, and saying why that failed.

/**
 * Returns the JSON that an element holds in a script.
 * @param {Element} element
 */
export function dataOf(element) {
  return JSON.parse(element.querySelector("script")?.textContent ?? "");
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
}

/**
 * Unpacks compressed bytes, which may come in pieces.
 * @param {CompressionFormat} format
 * @param {Uint8Array[]} pieces
 */
export function inflate(format, ...pieces) {
  const packed = new ReadableStream({
    start(controller) {
      for (const piece of pieces) controller.enqueue(piece);
      controller.close();
    },
  });
  return new Response(packed.pipeThrough(new DecompressionStream(format)));
}

/** @param {unknown} error whatever was thrown */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
