import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { countTokens as cl100k } from "gpt-tokenizer/encoding/cl100k_base";
import { countTokens as o200k } from "gpt-tokenizer/encoding/o200k_base";
import { COMMON_IDEOGRAPHS } from "#core/common-ideographs";
import { estimateTokens } from "#core/tokens";

const source = (path: string) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

const SAMPLES = {
  code: source("src/parse/skeleton.ts"),
  prose: source("LICENSE"),
  json: JSON.stringify(JSON.parse(source("biome.json"))),
  numbered: source("src/core/model.ts").replace(/^/gm, () => "1773 | "),
  hashes: source("grammars/manifest.ts"),
  chinese: "读取配置文件并返回结果。如果失败就重试三次，然后把错误写入日志，并通知调用方检查网络连接。\n".repeat(20),
  traditional: "讀取設定檔並傳回結果。如果失敗就重試三次，然後把錯誤寫入記錄，並請呼叫端檢查網路連線與權限。\n".repeat(
    20,
  ),
  rareCharacters: "阿根廷與哥倫比亞的鸚鵡，蘇格蘭的鯨魚，委內瑞拉的蝴蝶。\n".repeat(20),
  greek: "Διαβάζει το αρχείο ρυθμίσεων και επιστρέφει το αποτέλεσμα.\n".repeat(20),
  arabic: "يقرأ ملف الإعدادات ويعيد النتيجة إلى المستخدم.\n".repeat(20),
  japanese: "画面に表示するメッセージを設定します。失敗した場合は三回まで再試行します。\n".repeat(20),
};

test.each(Object.entries(SAMPLES))(
  "a real tokenizer needs at most a twentieth more than the estimate: %s",
  (_name, text) => {
    const real = Math.max(cl100k(text), o200k(text));
    expect(real).toBeLessThanOrEqual(estimateTokens(text) * 1.05);
    expect(real).toBeGreaterThan(estimateTokens(text) * 0.5);
  },
);

test("each common ideograph is one token", () => {
  expect([...COMMON_IDEOGRAPHS].filter((character) => cl100k(character) + o200k(character) !== 2)).toEqual([]);
});
