// Fills a folder for GRIDBOOK_ASSETS from node_modules: the third-party files
// that pages use, and axe for the tests.
//
//   node .ci/assets.mjs FOLDER
import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { argv } from "node:process";

const here = import.meta.dirname;
const copy = (from, to) => cpSync(join(here, "node_modules", from), join(argv[2], to));

const packages = JSON.parse(readFileSync(join(here, "../internal/assets/packages.json"), "utf8"));
for (const { name, script, files } of packages) {
  for (const file of Object.keys(files)) copy(join(name, file), file === script ? basename(file) : join(name, file));
}
copy("axe-core/axe.min.js", "axe.min.js");
