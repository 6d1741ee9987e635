// Gives the tests of internal/live a runner with no editors around it.
import { newRunner } from "../runner.js";

self.runner = newRunner(self.toolchain);

/** Returns cells named "cell 1" and so on, whose ids are "1" and so on. */
self.cellsOf = (sources) => sources.map((source, i) => ({ id: `${i + 1}`, name: `cell ${i + 1}`, source }));

/** Runs a cell, and returns its result with its outputs. With stopAt, it is stopped in that phase. */
self.run = async (cells, id, { method = "run", stopAt, ...options } = {}) => {
  const outputs = [];
  const onPhase = (phase) => phase === stopAt && setTimeout(() => self.runner.stop(), 200);
  const start = performance.now();
  const result = await self.runner[method](cells, id, { ...options, onPhase, onOutput: (o) => outputs.push(o) });
  return { ...result, faults: result.error?.faults, outputs, milliseconds: performance.now() - start };
};

// A test reaches a sandboxed frame only by a message, which holds the sources of some cells.
self.onmessage = async ({ data }) => parent.postMessage(await self.run(self.cellsOf(data), `${data.length}`), "*");
