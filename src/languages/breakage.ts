/**
 * Second opinions on a parser's complaint. Grammars lag behind their languages, and a gap in one must never fail
 * someone's build. So a complaint counts only with evidence that no version of the language would accept the text.
 */

interface Lexicon {
  /** Comments and quoted text. Group 1 is set for a comment. */
  hidden: RegExp;
  /** What is never valid in the code that remains once those, and all that stands in brackets, are taken out. */
  invalid?: RegExp;
}

const SLASH_COMMENT = String.raw`(//.*|/\*[^]*?\*/)`;
const QUOTED = String.raw`"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'`;
const TRIPLE_QUOTED = String.raw`"""(?:[^\\]|\\[^])*?"""|'''(?:[^\\]|\\[^])*?'''`;
const RUST_QUOTED = String.raw`\b[bc]?r(#*)"[^]*?"\2|"(?:[^"\\]|\\[^])*"|'(?:[^'\\\n]|\\.[^']*)'|'`;
const PYTHON_HEADER = "(?:async +)?(?:def|class|if|elif|else|for|while|try|except|finally|with)";

function lexiconOf(language: string): Lexicon | undefined {
  switch (language) {
    case "python":
      return {
        hidden: new RegExp(`(#.*)|${TRIPLE_QUOTED}|${QUOTED}`, "g"),
        invalid: new RegExp(
          String.raw`^[ \t]*${PYTHON_HEADER}(?=[ (\n])[^:\n]*$|[-+/%&|^<>=][ \t]*$|= +=|^[ \t]*def +\w*[ :]*$`,
          "m",
        ),
      };
    case "go":
      return { hidden: new RegExp(`${SLASH_COMMENT}|\`[^\`]*\`|${QUOTED}`, "g") };
    case "java":
      return { hidden: new RegExp(`${SLASH_COMMENT}|${TRIPLE_QUOTED}|${QUOTED}`, "g") };
    case "rust":
      return { hidden: new RegExp(`${SLASH_COMMENT}|${RUST_QUOTED}`, "gu") };
    default:
      return undefined;
  }
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** The code outside all brackets, or nothing when brackets or quotes do not pair up. */
function outermostCode(code: string): string | undefined {
  const awaited: string[] = [];
  let outermost = "";
  for (const [part] of code.matchAll(/[()[\]{}"']|[^()[\]{}"']+/g)) {
    const closer = part.length === 1 ? CLOSERS[part] : undefined;
    if (awaited.length === 0) {
      outermost += part + (closer ?? "");
    }
    if (closer) {
      awaited.push(closer);
    } else if (/^[)\]}"']/.test(part) && awaited.pop() !== part) {
      return undefined;
    }
  }
  return awaited.length === 0 ? outermost : undefined;
}

/** Whether a text is broken by the lexical rules alone. False for a language whose rules are not listed here. */
export function isPlainlyBroken(language: string, text: string): boolean {
  const lexicon = lexiconOf(language);
  if (!lexicon) {
    return false;
  }
  const code = text.replace(lexicon.hidden, (_whole, comment) => (comment ? " " : "0")).replaceAll("\\\n", " ");
  const outermost = outermostCode(code);
  return outermost === undefined || lexicon.invalid?.test(`${outermost}\n`) === true;
}

/** Whether a file is in a dialect that shares its language's extension: Flow, or a template. */
export function isDialect(language: string, text: string): boolean {
  return language === "javascript" && /@(?:no)?flow\b|\{%|<%/.test(text);
}
