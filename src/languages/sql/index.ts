/** SQL is read statement by statement, because no one grammar covers its dialects. */

import type { Language, Scan } from "../language.ts";
import { definitionsOf } from "./definitions.ts";
import { statementsOf } from "./statements.ts";
import { Lexer } from "./tokens.ts";

function scanSql(text: string): Scan {
  const lexer = new Lexer(text);
  const symbols = statementsOf(lexer, text)
    .flatMap((statement) => definitionsOf(statement, text))
    .toArray();
  return { symbols, comments: lexer.comments, problems: lexer.problems, multilineStrings: lexer.multilineStrings };
}

export const sql: Language = {
  id: "sql",
  name: "SQL",
  kind: "markup",
  extensions: [".sql", ".psql", ".pgsql", ".mysql", ".ddl"],
  reader: { scan: scanSql },
};
