import { HighlightStyle, StreamLanguage } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/** A token's pattern, its style, and whether it counts only at the start of a line. */
type Rule = [RegExp, string | null, "first"?];

/** `inString` holds until the closing quote, or the end of the line. */
function language(rules: Rule[], inString: Rule[]) {
  return StreamLanguage.define({
    languageData: { commentTokens: { line: "#" } },
    startState: () => ({ quoted: false }),
    token(stream, state) {
      if (stream.sol()) state.quoted = false;
      if (stream.eat('"')) {
        state.quoted = !state.quoted;
        return "string";
      }
      const first = stream.string.search(/\S/) === stream.pos;
      for (const [pattern, style, where] of state.quoted ? inString : rules) {
        if ((first || !where) && stream.match(pattern)) return style;
      }
      stream.next();
      return state.quoted ? "string" : null;
    },
  });
}

const goblin = language(
  [
    [/^#[\da-f]{6}\b/i, "number"],
    [/^#.*/, "comment"],
    [/^(Enum|Sheet|Template|Card|Style|Keywords|Translations|Include)(?=\s*:)/, "keyword", "first"],
    [/^(Repeat|If|Else|Front|Back|Box(?:Front|Back|Side|Top))(?=\s*:)/, "keyword", "first"],
    [/^(case|(virtual\s+)?column|param|let)(?=\s)/, "keyword", "first"],
    [/^[A-Z]\w*(?=\s*:)/, "typeName", "first"],
    [/^[a-z]\w*(?=\s*:)/, "propertyName", "first"],
    [/^(if|then|else|and|or|not|as)\b/, "keyword"],
    [/^from(?=\s*")/, "keyword"],
    [/^\[\w+\]/, "variableName"],
    [/^\d+(\.\d+)?((mm|cm|in|pt)\b)?/, "number"],
    [/^\w+(?=\()/, "typeName"],
    [/^\w+/, null],
  ],
  [
    [/^(\[\[|\{\{)/, "string"],
    [/^\[\w+(:\d+)?\]/, "variableName"],
    [/^\{[^{}"]*\}/, "typeName"],
  ],
);

/** A `.ddd` file's comments, strings and values all run over line ends. */
const dvorak = StreamLanguage.define({
  languageData: { commentTokens: { block: { open: "/*", close: "*/" } } },
  startState: () => ({ comment: false, quoted: false, inBlock: false, inValue: false }),
  token(stream, state) {
    if (state.comment || (!state.quoted && stream.match("/*"))) {
      state.comment = !stream.match(/^.*?\*\//);
      if (state.comment) stream.skipToEnd();
      return "comment";
    }
    if (stream.match(/^(\$\{[^}]*\}|\^|<\/?\w[^<>"]*>)/)) return "typeName";
    if (stream.match(/^\\./)) return "string";
    if (state.quoted || stream.match(/^:\s*"/)) {
      state.inValue = true;
      state.quoted = !state.quoted || stream.next() !== '"';
      return "string";
    }
    if (!state.inValue && stream.match(/^@?[\w-]+/))
      return state.inBlock ? "propertyName" : "keyword";
    const sign = stream.next();
    if (sign === "{" || sign === "}") state.inBlock = sign === "{";
    state.inValue = sign === ":" || (state.inValue && sign !== ";" && sign !== "}");
    return state.inValue && sign !== ":" ? "string" : null;
  },
});

const toml = language(
  [
    [/^#.*/, "comment"],
    [/^\[.*?\]/, "keyword", "first"],
    [/^[\w-]+(?=\s*=)/, "propertyName"],
    [/^(-?\d+(\.\d+)?|true|false)\b/, "number"],
    [/^\w+/, null],
  ],
  [[/^\\./, "string"]],
);

const deckList = language(
  [
    [/^(#|\/\/).*/, "comment"],
    [/^\d+x?\b/, "number", "first"],
    [/^[^\s#]+/, null],
  ],
  [],
);

export function languageOf(file: string) {
  if (/\.txt$/i.test(file)) return deckList;
  return /\.ddd$/i.test(file) ? dvorak : /\.toml$/i.test(file) ? toml : goblin;
}

export const highlighting = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.typeName, class: "code-shape" },
  { tag: tags.propertyName, class: "code-property" },
  { tag: tags.variableName, class: "code-variable" },
  { tag: tags.string, class: "code-string" },
  { tag: tags.number, class: "code-number" },
  { tag: tags.comment, class: "code-comment" },
]);
