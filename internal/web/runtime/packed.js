// Runs a part of the runtime that a page holds compressed. DecompressionStream
// would finish only after the page has loaded, too late for a browser that
// prints it at once.
import { gunzipSync } from "fflate";
import { decode } from "./base85.js";

/* global gridbookPacked */

const element = document.createElement("script");
element.textContent = new TextDecoder().decode(gunzipSync(decode(gridbookPacked)));
document.head.appendChild(element).remove();
