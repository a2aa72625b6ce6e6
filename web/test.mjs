// Run every `*.test.ts` with Node's test runner. `node test.mjs merging` runs those so named.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";

const web = import.meta.dirname;
const tests = readdirSync(web, { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && entry.name !== "node_modules")
  .flatMap(({ name }) =>
    readdirSync(join(web, name), { recursive: true }).map((path) => join(name, path)),
  )
  .filter((path) => path.endsWith(".test.ts") && path.includes(process.argv[2] ?? ""));
if (!tests.length) throw new Error("no test has that name");

// Bundled first, since Node by itself finds no import that lacks a suffix.
const outdir = mkdtempSync(join(tmpdir(), "cardloom-tests-"));
try {
  await build({
    absWorkingDir: web,
    entryPoints: tests,
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    platform: "node",
    format: "esm",
    sourcemap: "inline",
    logLevel: "warning",
  });
  const flags = ["--enable-source-maps", "--test"];
  process.exitCode =
    spawnSync(process.execPath, flags, { cwd: outdir, stdio: "inherit" }).status ?? 1;
} finally {
  rmSync(outdir, { recursive: true });
}
