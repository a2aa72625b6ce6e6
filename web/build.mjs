// Bundle each `<page>/main.ts` into the Python package. `node build.mjs studio` builds one page.
import { copyFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const web = import.meta.dirname;
const bundled = join(web, "..", "src", "cardloom", "_bundled");
const asked = process.argv.slice(2);
const pages = asked.length
  ? asked
  : readdirSync(web).filter((folder) => existsSync(join(web, folder, "main.ts")));

const { metafile } = await build({
  absWorkingDir: web,
  entryPoints: Object.fromEntries(pages.map((page) => [page, `./${page}/main.ts`])),
  outdir: join(bundled, "web"),
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox121", "safari17.5"],
  external: ["../fonts/*"],
  metafile: true,
  logLevel: "warning",
});

const libraries = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? [],
);
mkdirSync(join(bundled, "licences"), { recursive: true });
for (const library of new Set(libraries)) {
  const folder = join(web, "node_modules", library);
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!licence) throw new Error(`${library} comes with no licence to ship beside it`);
  const name = library.replace("@", "").replace("/", "-");
  copyFileSync(join(folder, licence), join(bundled, "licences", `${name}.txt`));
}
