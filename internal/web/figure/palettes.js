// The themes that go-echarts can name. Each is a script of its own there, which
// a page would have to download; here it is its colours and its background.

/** @type {Record<string, [colours: string, background?: string]>} */
const themes = {
  chalk: ["fc97af 87f7cf f7f494 72ccff f7c5a0 d4a4eb d2f5a6 76f2f2", "#293441"],
  dark: ["4992ff 7cffb2 fddd60 ff6e76 58d9f9 05c091 ff8a45 8d48e3 dd79ff", "#100c2a"],
  essos: ["893448 d95850 eb8146 ffb248 f2d643 ebdba4", "#fdfcf5"],
  infographic: ["c1232b 27727b fcce10 e87c25 b5c334 fe8463 9bca63 fad860 f3a43b 60c0dd"],
  light: ["37a2da 32c5e9 67e0e3 9fe6b8 ffdb5c ff9f7f fb7293 e062ae e690d1 e7bcf3"],
  macarons: ["2ec7c9 b6a2de 5ab1ef ffb980 d87a80 8d98b3 e5cf0d 97b552 95706d dc69aa"],
  "purple-passion": ["9b8bba e098c7 8fd3e8 71669e cc70af 7cb4cc", "#5b5c6e"],
  roma: ["e01f54 001852 f5e8c8 b8d2c7 c6b38e a4d8c2 f3d999 d3758f dcc392 2e4783", "#ffffff"],
  romantic: ["fb2831 fd948c f1d1d2 8fcbf0 c4e7f7 dfeef8", "#f0e8cd"],
  shine: ["c12e34 e6b600 0098d9 2b821d 005eaa 339ca8 cda819 32a487"],
  vintage: ["d87c7c 919e8b d7ab82 6e7074 61a0a8 efa18d 787464 cc7e63 724e58 4b565b", "#fef8ef"],
  walden: ["3fb1e3 6be6c1 626c91 a0a7e6 c4ebad 96dee8"],
  westeros: ["516b91 59c4e6 edafda 93b7e3 a5e7f0 cbb0e3"],
  wonderland: ["4ea397 22c3aa 7bd9a5 d0648a f58db2 f2b3c9"],
};

/**
 * Returns the options that a theme stands for, or null if it is not known.
 * @param {string} name
 */
export function paletteOf(name) {
  if (!Object.hasOwn(themes, name)) return null;
  const [colours, backgroundColor = "transparent"] = themes[name];
  return { color: colours.split(" ").map((hex) => `#${hex}`), backgroundColor };
}
