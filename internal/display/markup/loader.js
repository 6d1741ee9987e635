// Fetches the runtime for a figure whose page lacks it. A copy ends every
// figure, with its lines joined: so keep it short, end each statement with a
// semicolon, and give each comment a line of its own.
(async () => {
  /** @type {any} */
  const w = window;
  const d = document;
  if (d.readyState === "loading") await new Promise((go) => d.addEventListener("DOMContentLoaded", go));
  const loads = (w.gridbookLoads ??= {});
  const config = d.getElementById("jupyter-config-data")?.textContent;

  // In Jupyter the runtime lies in the kernelspec's folder. The query keeps the
  // browser from using its copy of an older one.
  /** @param {string} need */
  const load = (need) => (loads[need] ??= new Promise((onload, onerror) => {
    const src = `${JSON.parse(config ?? "").baseUrl}kernelspecs/gridbook/gridbook-${need}.js?${Date.now()}`;
    d.head.append(Object.assign(d.createElement("script"), { src, onload, onerror }));
  }));

  // Elsewhere ECharts alone draws what it can. It is run with no `define` in
  // sight, or a page's RequireJS would capture it.
  const cdn = () => (loads.cdn ??= fetch("https://cdn.jsdelivr.net/npm/echarts@5.6.0/dist/echarts.min.js",
    { integrity: "sha256-v0oiNSTkC3fDBL7GfhIiz1UfFIgM9Cxp3ARlWOEcB7E=" })
    .then((r) => r.text()).then((code) => {
      const exports = {};
      Function("exports", "module", code)(exports, {});
      return exports;
    }));

  for (const e of d.querySelectorAll("[data-needs]:not(:defined)")) {
    try {
      for (const need of e.getAttribute("data-needs")?.split(" ") ?? []) await load(need);
    } catch {
      const echarts = e.localName === "gridbook-figure" && !e.matches(":defined") && await cdn().catch(() => 0);
      if (!echarts || e.hasAttribute("data-state")) continue;
      e.setAttribute("data-state", "plain");
      const { option, height } = JSON.parse(e.children[0].textContent);
      const { width: cols, height: rows, layers } = option.gridbook ?? {};
      const box = e.insertBefore(d.createElement("div"), e.lastChild);
      box.style.cssText = "background:#fff;max-width:700px;" + (layers
        ? `width:${cols * 50 + 240}px;aspect-ratio:${cols + 3}/${rows + 3};max-height:800px` : `height:${height}px`);
      const { words = [], digits = 0, cells = "" } = cols < 26 ? layers?.[0] ?? {} : {};
      /** @param {any} item */
      const formatter = ({ data, value: [x, y] }) => data.text ??
        words[[...cells.substr((y * cols + x) * digits, digits)]
          .reduce((n, c) => 64 * n + c.charCodeAt(0) - 63, 0)] ?? "";
      for (const s of cols ? option.series : []) s.label = { show: s.type !== "line", color: "#000", formatter };
      echarts.init(box).setOption(option);
      e.lastElementChild?.removeAttribute("open");
    }
  }
})();
