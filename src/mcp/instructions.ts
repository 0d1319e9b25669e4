/** What the server tells a model about itself. Some clients keep only the first 512 characters. */

export const INSTRUCTIONS =
  "Read code as structure, cheapest first. One symbol: scan_file with focus. A file's outline: scan_file. " +
  "Where is X: search_structures. A folder: scan_directory. Lines are 1-based; printed paths can be passed back.";
