/** @type {Map<string, string>} The address of each script. */
const addresses = new Map();

/**
 * Starts a worker from its source, as a page at file:// must.
 * @param {string} script
 */
export function spawn(script) {
  const address = addresses.get(script) ?? URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  addresses.set(script, address);
  return new Worker(address);
}
