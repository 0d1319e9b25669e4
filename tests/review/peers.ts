/** Eleven functions that open and commit, among enough others that this is no chance. */
export const DATABASE = [
  "def open_tx(): pass\ndef commit_tx(): pass\n",
  ...Array.from({ length: 40 }, (_, n) => `def step${n}(): pass\ndef job${n}():\n    step${n}()\n`),
  ...Array.from({ length: 11 }, (_, n) => `def save_${n}():\n    open_tx()\n    step${n}()\n    commit_tx()\n`),
].join("");

export const FORGETFUL = "def save_bad():\n    open_tx()\n    step20()\n";

export const summing = (name: string) =>
  `def ${name}(rows):\n    total = 0\n    for row in rows:\n        if row.paid:\n            total += row.cents\n` +
  "    if total < 0:\n        raise ValueError(total)\n    return total\n";
