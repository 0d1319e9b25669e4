/** Estimates how many tokens a text costs, without carrying a tokenizer. */

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3.2);
}
