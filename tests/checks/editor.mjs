// node editor.mjs SCHEMA RECIPE...: prints as JSON what Ajv and yaml-language-server, the engine of VS Code's YAML
// extension, make of each recipe. At a `▮` in one, it also asks for completions and the hover text.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Ajv } from "ajv";
import { TextDocument } from "vscode-languageserver-textdocument";
import { parse } from "yaml";
import { getLanguageService } from "yaml-language-server";

const CURSOR = "▮";

const [schemaFile, ...files] = process.argv.slice(2);
const schema = readFileSync(schemaFile, "utf8");

const editorKeywords = ["markdownDescription", "markdownEnumDescriptions", "patternErrorMessage", "doNotSuggest"];
const validate = new Ajv({ keywords: editorKeywords, strictTypes: false }).compile(JSON.parse(schema));

const editor = getLanguageService({
  schemaRequestService: async () => schema,
  workspaceContext: { resolveRelativePath: (path, base) => new URL(path, base).href },
});
editor.configure({ validate: true, hover: true, completion: true });
editor.registerCustomSchemaProvider(async () => pathToFileURL(schemaFile).href);

/** @param {string} file */
async function examine(file) {
  const marked = readFileSync(file, "utf8");
  const text = marked.replace(CURSOR, "");
  const document = TextDocument.create(pathToFileURL(file).href, "yaml", 1, text);
  if (text === marked) {
    const problems = await editor.doValidation(document, false);
    return { file, valid: validate(parse(text)), problems: problems.map(({ message }) => message) };
  }
  const position = document.positionAt(marked.indexOf(CURSOR));
  const { items } = await editor.doComplete(document, position, false);
  const completions = Object.fromEntries(items.map(({ label, insertText }) => [label, insertText]));
  return { file, completions, hover: (await editor.doHover(document, position))?.contents };
}

const results = [];
for (const file of files) {
  results.push(await examine(file));
}
console.log(JSON.stringify(results));
