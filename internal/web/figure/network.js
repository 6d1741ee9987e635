// A tree or graph: one graph series whose nodes Go has placed on the plane.
import { bounds, distance, drawEdge, edgeBetween, writeEdge } from "./edges.js";
import { boxOf, planeOf } from "./frame.js";
import { drawNode, overlap, writeNode } from "./nodes.js";
import { inkOn } from "./theme.js";

/** @import { Box, Frame, Option, Scene, Theme } from "./types.js" */
/** @import { Edge } from "./edges.js" */
/** @import { Placed } from "./nodes.js" */

/** ECharts makes objects of every node and edge. With more nodes than this, they are painted directly. */
const manyNodes = 80;
/** Below this part of its full size, a node has no words. */
const legible = 0.38;

/**
 * @param {Option} option
 * @param {Frame} frame
 * @param {Theme} theme
 * @param {number} enlarge by how much a node may pass its full size
 * @param {boolean} painted whether to paint it directly, however small it is
 * @returns {Scene}
 */
export function networkScene(option, frame, theme, enlarge, painted) {
  const [graph, ...others] = option.series;
  /** @type {Map<string, Placed>} */
  const nodes = new Map();
  for (const item of graph.data ?? []) nodes.set(item.name, place(item, frame, enlarge));
  /** @type {Edge[]} */
  const edges = (graph.links ?? []).flatMap((/** @type {Option} */ item) => {
    const [source, target] = [nodes.get(item.source), nodes.get(item.target)];
    return source && target ? [edgeBetween(item, source, target)] : [];
  });
  const direct = painted || nodes.size > manyNodes;
  const lineOf = (/** @type {Option} */ item) => {
    const style = { ...graph.lineStyle, ...item.lineStyle };
    const thinning = Math.max(0.4, Math.min(1, 2 * (nodes.get(item.target)?.scale ?? 1)));
    return { ...style, width: (style.width ?? 1) * thinning };
  };
  const styleOf = (/** @type {Placed} */ { item, scale }) => {
    const style = graph.categories[item.category].itemStyle;
    return { ...style, ...(scale < legible && { borderWidth: 0.4, borderType: "solid" }), ...item.itemStyle };
  };
  const dataOf = (/** @type {Placed} */ n) => ({ ...n.item, symbolSize: [n.width, n.height], itemStyle: styleOf(n) });
  const data = direct ? [] : [...nodes.values()].map(dataOf);
  const links = direct ? [] : edges.map(({ item }) => ({ ...item, lineStyle: lineOf(item) }));
  const plane = planeOf(frame);
  const series = [{ ...graph, data, links, label: { show: false }, silent: true }, ...others];
  return {
    option: { ...option, series, grid: plane.grid, xAxis: plane.x, yAxis: plane.y },
    nodes,
    paint(pen) {
      const canvas = { x: 0, y: 0, width: frame.width, height: frame.height };
      const seenNodes = [...nodes.values()].filter((node) => overlap(node, canvas));
      const seenEdges = edges.filter((edge) => overlap(bounds(edge), canvas));
      if (direct) {
        for (const edge of seenEdges) drawEdge(pen, edge, lineOf(edge.item));
        for (const node of seenNodes) drawNode(pen, node, styleOf(node));
      }
      if (graph.label?.show === false) return;
      Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
      for (const node of seenNodes.filter(({ scale }) => scale >= legible)) {
        pen.fillStyle = graph.label?.color ?? inkOn(styleOf(node).color, theme);
        writeNode(pen, node);
      }
      /** @type {Box[]} */
      const taken = [...seenNodes];
      for (const edge of seenEdges) {
        const scale = nodes.get(edge.item.target)?.scale ?? 0;
        if (edge.item.text && scale >= 0.55) writeEdge(pen, edge, Math.max(9, 11.5 * scale), taken, seenEdges, theme);
      }
    },
    tip(x, y) {
      const name = nodeAt(nodes, x, y);
      if (name !== null) return nodes.get(name)?.item.tip?.split("\n") ?? null;
      const edge = edges.find((e) => (painted || e.item.tip) && distance(e, x, y) < 5);
      if (!edge) return null;
      const { source, target, tip } = edge.item;
      return [`${source} ${edge.arrow ? "→" : "and"} ${target}`, tip].filter(Boolean);
    },
  };
}

/**
 * Returns the name of the node at a pixel, or of the nearest one within reach.
 * @param {Map<string, Box>} nodes
 * @param {number} x
 * @param {number} y
 */
export function nodeAt(nodes, x, y) {
  let found = null;
  let reach = 4;
  for (const [name, box] of nodes) {
    const across = Math.max(0, box.x - x, x - box.x - box.width);
    const gap = Math.hypot(across, Math.max(0, box.y - y, y - box.y - box.height));
    if (gap < reach) [found, reach] = [name, gap];
  }
  return found;
}

/**
 * A node has its full size until the room that Go gave it, in units, is less.
 * @param {Option} item
 * @param {Frame} frame
 * @param {number} enlarge
 * @returns {Placed}
 */
function place(item, frame, enlarge) {
  const scale = Math.min(enlarge, (item.room * frame.unitX) / item.symbolSize[0]);
  const [width, height] = item.symbolSize.map((/** @type {number} */ side) => Math.max(2.5, side * scale));
  const { x, y } = boxOf(frame, item.value[0], item.value[1]);
  return { item, scale, width, height, x: x - width / 2, y: y - height / 2 };
}
