// Gives the tests of internal/live a runner with no editors around it.
import { Runner } from "../runner.js";

self.runner = new Runner(self.toolchain);

/** Returns cells named "cell 1" and so on, whose ids are "1" and so on. */
self.cellsOf = (sources) => sources.map((source, i) => ({ id: `${i + 1}`, name: `cell ${i + 1}`, source }));

/** Runs a cell, and returns its result with its outputs. With stopAt, it is stopped in that phase. */
self.run = async (cells, id, { stopAt, ...options } = {}) => {
  const outputs = [];
  const stop = new AbortController();
  const onPhase = (phase) => phase === stopAt && setTimeout(() => stop.abort(), 200);
  const onOutput = (output) => outputs.push(output);
  const start = performance.now();
  const result = await self.runner.run(cells, id, { ...options, signal: stop.signal, onPhase, onOutput });
  return { ...result, faults: result.error?.faults, outputs, milliseconds: performance.now() - start };
};

// A test reaches a sandboxed frame only by a message, which holds the sources of some cells.
self.onmessage = async ({ data }) => parent.postMessage(await self.run(self.cellsOf(data), `${data.length}`), "*");
