// Adds a part's CSS to the page. It runs before the part's main.js.
import css from "gridbook:styles";

document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
