// Reads the text in which package assets puts bytes in a script.

/**
 * Decodes Ascii85 in which v, w and x stand for the three characters that a
 * string in a script element cannot hold.
 * @param {string} text
 */
export function decode(text) {
  const digits = Uint8Array.from({ length: 128 }, (_, code) => code - 33);
  [...'"\\<'].forEach((unsafe, i) => (digits["vwx".charCodeAt(i)] = unsafe.charCodeAt(0) - 33));
  const padded = text.padEnd(Math.ceil(text.length / 5) * 5, "u");
  const words = new DataView(new ArrayBuffer((padded.length / 5) * 4));
  for (let from = 0, to = 0; from < padded.length; to += 4) {
    let word = 0;
    for (let i = 0; i < 5; i++) word = word * 85 + digits[padded.charCodeAt(from++)];
    words.setUint32(to, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - (padded.length - text.length));
}
