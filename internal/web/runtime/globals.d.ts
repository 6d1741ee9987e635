// The third-party scripts that package assets puts before our modules.
declare const echarts: typeof import("echarts");
declare const MathJax: any; // Its package has no types.
declare const mermaid: {
  startOnLoad: boolean;
  initialize(settings: object): void;
  render(id: string, source: string): Promise<{ svg: string }>;
};
