// The elements through which a page and a cell's program talk to each other.
import { CommElement } from "./gonb.js";
import { PanelElement, StateElement } from "./panel.js";
import { WasmElement } from "./wasm.js";

if (!customElements.get("gridbook-control")) {
  customElements.define("gridbook-control", PanelElement);
  customElements.define("gridbook-control-state", StateElement);
  customElements.define("gridbook-comm", CommElement);
  customElements.define("gridbook-wasm", WasmElement);
}
