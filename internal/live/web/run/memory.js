// Go's linker sets no bound on a program's memory, and a browser lets it take 4 GB.

const pageSize = 64 << 10;
const headerSize = 8;
const memorySection = 5;

/**
 * Returns a WebAssembly binary from Go's linker with a greatest size for its
 * memory. Beyond that, Go's runtime reports that it is out of memory.
 * @param {Uint8Array<ArrayBuffer>} binary
 * @param {number} maxBytes
 */
export function withMemoryLimit(binary, maxBytes) {
  let at = headerSize;
  const readNumber = () => {
    let value = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      value += (binary[at] & 127) * scale;
      more = binary[at++] >= 128;
    }
    return value;
  };

  while (at < binary.length) {
    const start = at;
    const id = binary[at++];
    const size = readNumber();
    const end = at + size;
    if (id === memorySection) {
      at += 2; // past the count of memories, which is 1, and the flag for "no maximum"
      const minPages = readNumber();
      const body = [1, 1, ...leb128(minPages), ...leb128(Math.max(minPages, maxBytes / pageSize))];
      const section = [memorySection, body.length, ...body];
      const bounded = new Uint8Array(start + section.length + binary.length - end);
      bounded.set(binary.subarray(0, start));
      bounded.set(section, start);
      bounded.set(binary.subarray(end), start + section.length);
      return bounded;
    }
    at = end;
  }
  throw new Error("the linker made a program without memory");
}

/**
 * @param {number} value
 * @returns {number[]}
 */
function leb128(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...leb128(value >>> 7)];
}
