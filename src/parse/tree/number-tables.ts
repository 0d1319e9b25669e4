/** Hides the bulk of tables of numbers from the grammar. They define and use no name, and are slow to parse. */

import { blank } from "#languages/syntax";

const NUMBER = String.raw`-?(?:0x[\da-fA-F]+|[1-9]\d*|0)`;
/** One table keeps to one of these, so that its first row shows whether the language allows it. */
const ITEM_FORMS = [NUMBER, `${NUMBER}: +${NUMBER}`, String.raw`\{ ?${NUMBER}(?:, +${NUMBER})* ?\}`];
const COMMENT = String.raw`//.*|/\*[^*\n]*\*/`;
const MIN_ROWS = 8;

function tableOf(item: string): string {
  // A row whose comment ends like the start of a table would make the search quadratic.
  const row = String.raw`(?:[ \t]*${item},)*[ \t]*(?:${COMMENT})?(?<![{[])\n`;
  return String.raw`(?:${row}){${MIN_ROWS},}(?=[ \t]*[}\]])`;
}

/** Only a whole list in braces or square brackets. In any other, the positions of the items could matter. */
const TABLE = new RegExp(String.raw`[{[]\n(?:${ITEM_FORMS.map(tableOf).join("|")})`, "g");
const ITEMS_OF_ROW = /(?<=\n)[^/\n]*,/g;

/** Keeps each table's first row and its comments, and the length of the text. */
export function withoutNumberTables(text: string): string {
  return text.replace(TABLE, (table) => {
    let rows = 0;
    return table.replace(ITEMS_OF_ROW, (items) => (rows++ === 0 ? items : blank(items)));
  });
}
