// Reads the toolchain's files from beside the page. A page at file:// may not
// fetch its neighbours, but it may run them: so each part is a classic script.

/** @typedef {import("./api.js").Toolchain} Toolchain */
/** @typedef {{name: string, offset: number, size: number, text: string}} Piece Some bytes of a gzipped file. */
/** @typedef {Map<string, Uint8Array<ArrayBuffer>[]>} Packed The bytes of each gzipped file, in pieces. */

/**
 * Returns the pieces of each file. A later file replaces an earlier one of its name.
 * @param {Toolchain} toolchain
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<Packed>}
 */
export async function loadFiles({ parts }, onProgress) {
  const total = parts.reduce((sum, part) => sum + part.size, 0);
  let done = 0;
  const loaded = await Promise.all(
    parts.map(async ({ path, size }) => {
      const pieces = await loadPart(path);
      onProgress((done += size) / total);
      return pieces.map((piece) => ({ name: piece.name, offset: piece.offset, bytes: decode(piece) }));
    }),
  );
  const files = new Map();
  for (const piece of loaded.flat()) {
    if (piece.offset === 0) files.set(piece.name, []);
    files.get(piece.name).push(piece.bytes);
  }
  return files;
}

/**
 * @param {string} path
 * @returns {Promise<Piece[]>}
 */
function loadPart(path) {
  /** @type {HTMLScriptElement & {gridbookPieces?: Piece[]}} */
  const script = Object.assign(document.createElement("script"), { src: path });
  /** @type {Promise<Piece[]>} */
  const loading = new Promise((resolve, reject) => {
    script.onload = () => (script.gridbookPieces ? resolve(script.gridbookPieces) : reject(damaged(path)));
    script.onerror = () => reject(missing(path));
  });
  document.head.append(script);
  return loading.finally(() => script.remove());
}

/**
 * A part's name holds a hash of it, so the files of another export are missing too.
 * @param {string} path
 */
function missing(path) {
  return new Error(
    `Go cannot start: the file ${path} is missing, or the folder “live” is from another export. ` +
      "This page needs the folder that was exported with it, beside it. If you got a zip, extract all of it " +
      "and open the page from there; otherwise ask your teacher for the whole folder.",
  );
}

/** @param {string} what */
export function damaged(what) {
  return new Error(`Go cannot start: ${what} is damaged. Copy or download the folder “live” again.`);
}

// Each character of a piece is two bytes: see internal/live/script.go.
const escape = 0xe000;
const flippedBit = 0x4000;

/** @param {Piece} piece */
function decode({ size, text }) {
  const bytes = new Uint8Array(size);
  for (let from = 0, to = 0; to < size; to += 2) {
    let unit = text.charCodeAt(from++);
    if (unit === escape) unit = text.charCodeAt(from++) ^ flippedBit;
    bytes[to] = unit;
    bytes[to + 1] = unit >> 8; // which is ignored past the end
  }
  return bytes;
}
