// Gathers what the VSIX carries: the bundle, the wheels, and the licences of both.
// WHEEL names a wheel of osimlint that is already built.

import { buildSync } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { DIGEST, wheelOf } from "./src/own-copy";

const ROOT = path.resolve("../..");
const WHEELS = "dist/wheels";
/** The extension brings its own, as Debian's Python has neither pip nor ensurepip. */
const PIP = "pip==26.3.1";

function noticeOf(folder: string): string {
  const names = readdirSync(folder).filter((name) =>
    /^(licen[cs]e|notice|third.?party)/i.test(name),
  );
  if (!names.length) {
    throw new Error(`${folder} has no licence file`);
  }
  const texts = names.map((name) => readFileSync(path.join(folder, name), "utf8").trim());
  return [`== ${folder.replace(/.*node_modules\//, "")} ==`, ...texts].join("\n\n");
}

rmSync("dist", { recursive: true, force: true });
buildSync({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20", // The extension runs on the Node.js inside VS Code.
  external: ["vscode"],
});

const python = process.platform === "win32" ? "python" : "python3";
const build = ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", WHEELS];
execFileSync(python, [...build, PIP, process.env.WHEEL ?? ROOT], { stdio: "inherit" });
const digest = createHash("sha256").update(readFileSync(wheelOf("osimlint", WHEELS)));
writeFileSync(path.join(WHEELS, DIGEST), digest.digest("hex"));

// Not esbuild's list of inputs, which misses the packages that minimatch has bundled itself.
const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8")) as {
  packages: Record<string, { dev?: boolean }>;
};
const bundled = Object.keys(packages).filter((folder) => folder && !packages[folder]?.dev);
const notices = [
  "dist/extension.js bundles the npm packages below. Each wheel in dist/wheels holds its own\n" +
    "licences, in its .dist-info/licenses folder. The notices of osimlint's English model come last.",
  ...bundled.map(noticeOf),
  "== osimlint's English model ==",
  readFileSync(path.join(ROOT, "models/en/NOTICE.md"), "utf8"),
];
writeFileSync("ThirdPartyNotices.txt", notices.join("\n\n"));
copyFileSync(path.join(ROOT, "LICENSE"), "LICENSE.txt");
