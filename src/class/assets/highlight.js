// Gives the text in the editor its tones. It needs no valid syntax, since people look at half-typed files.

/** @typedef {[text: string, tone: string]} Token */
/** @typedef {[pattern: RegExp, tone: string][]} Rules */

/** Text after this many characters stays plain, so that typing stays quick. */
const MOST_TONED = 60000;

/** @type {Rules} */
const HCL = [
  [/(?:#|\/\/).*|\/\*[\s\S]*?(?:\*\/|$)/y, "hcl-comment"],
  [/<<-?(\w+)\n[\s\S]*?(?:\n[ \t]*\1(?=\n|$)|$)/y, "hcl-string"],
  [/(?:true|false|null|\d+(?:\.\d+)?)\b/y, "hcl-number"],
  [/(?:for|in|if|else)\b(?![\w-]|[ \t]*=)/y, "hcl-keyword"],
  [/[a-z_][\w-]*(?=(?:[ \t]+"[^"\n]*")+[ \t]*\{)/iy, "hcl-keyword"],
  [/[a-z_][\w-]*(?:\.[\w*-]+)+/iy, "hcl-reference"],
  [/[a-z_][\w-]*(?=[ \t]*\{)/iy, "hcl-keyword"],
];

/** @type {Rules} */
const JQ = [
  [/#.*/y, "hcl-comment"],
  [/(?:true|false|null|\d+(?:\.\d+)?)\b/y, "hcl-number"],
  [/(?:def|if|then|elif|else|end|as|and|or|not|reduce|foreach|try|catch)\b/y, "hcl-keyword"],
  [/[.$][a-z_]\w*/iy, "hcl-reference"],
];

/** @type {[RegExp, Rules][]} */
const LANGUAGES = [
  [/\.(?:tf|tofu|tfvars|hcl|tfbackend)$/, HCL],
  [/\.(?:jq|json)$/, JQ],
];

const PLAIN = /[\w-]+|\s+|[\s\S]/y;
/** A quoted string's text, up to its end or to an interpolation. */
const QUOTED = /(?:\\.|\$\$\{|(?!\$\{)[^"\n])*(?:"|\$\{)?/y;

/** @param {RegExp} pattern @param {string} text @param {number} start @returns {string} */
function matchAt(pattern, text, start) {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0] ?? "";
}

/** @param {Rules} rules @param {string} text @param {number} start @returns {Token} */
function tokenAt(rules, text, start) {
  for (const [pattern, tone] of rules) {
    const found = matchAt(pattern, text, start);
    if (found) return [found, tone];
  }
  return [matchAt(PLAIN, text, start), ""];
}

/** @param {string} path its ending says the language @param {string} text @returns {Token[]} */
export function tokens(path, text) {
  const rules = LANGUAGES.find(([ending]) => ending.test(path))?.[1];
  /** @type {Token[]} */
  const all = [];
  /** For each open brace, whether it began an interpolation. @type {boolean[]} */
  const braces = [];
  let start = 0;
  while (rules && start < Math.min(text.length, MOST_TONED)) {
    const sign = text[start];
    const isQuoted = sign === '"' || (sign === "}" && braces.pop());
    const [piece, tone] = isQuoted
      ? [sign + matchAt(QUOTED, text, start + 1), "hcl-string"]
      : tokenAt(rules, text, start);
    if (sign === "{" || (isQuoted && piece.endsWith("${"))) braces.push(sign !== "{");
    const last = all.at(-1);
    if (last?.[1] === tone) last[0] += piece;
    else all.push([piece, tone]);
    start += piece.length;
  }
  return [...all, [text.slice(start), ""]];
}
