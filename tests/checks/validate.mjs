// node validate.mjs FILE.glb...: runs the Khronos validator, and fails on any error or warning.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/**
 * @typedef {{ code: string, message: string, severity: number, pointer?: string }} Issue
 * @typedef {{ issues: { messages: Issue[] } }} Report
 * @type {{ validateBytes: (bytes: Uint8Array, options: object) => Promise<Report> }}
 */
const validator = createRequire(import.meta.url)("gltf-validator");

/** Severities run from 0, an error, to 3, a hint. */
const WARNING = 1;

const files = process.argv.slice(2);
let faults = 0;
for (const file of files) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
  for (const issue of report.issues.messages.filter(({ severity }) => severity <= WARNING)) {
    console.log(`${file}: ${issue.code} at ${issue.pointer ?? "the top"}: ${issue.message}`);
    faults += 1;
  }
}
console.log(`${files.length} files, ${faults} errors and warnings`);
process.exitCode = faults > 0 || files.length === 0 ? 1 : 0;
