/** What the server tells a model about itself. Some clients keep only the first 512 characters: the first paragraph. */

export const INSTRUCTIONS = `\
Ask for the answer, not for whole files. Cheapest call for each question:
Read a function: scan_file focus=name; file unknown: search_structures name_pattern, show_source.
What is in a file: scan_file depth=quick.
Where is X: search_structures query (plain words) or content_pattern; hits name their function.
Who calls X: find_references.
What changed: scan_diff.
New project: preview_directory.
Change code: edit_file; a whole function: edit_symbol; several places: apply_edits.

Reading. focus takes Class.method, name@line, or several names with commas. Without focus or depth, scan_file gives \
condensed bodies, which drop lines: never copy old_string from them. read_file with offset and limit gives exact \
lines. scan_directory lists a folder's top-level names; search_files finds files by name; grep is cheapest when \
matching lines are all you need. budget bounds a reply in tokens, and a cut reply says how to get the rest.

References. resolved follows from scope, imports and types; possible may be the symbol, so check it before a rename. \
Tests are marked. depth=2 adds the callers' callers; direction gives callees, implementations or importers.

Editing. A reply shows the changed lines and any new syntax error, so do not read the file again. apply_edits changes \
all files or none. Pass a read's version as if_version to refuse a file that has changed since. dry_run previews; \
undo takes a change_id. Encoding and line endings are kept. write_file is for new files and full rewrites. \
delete_file only marks, and confirm_deletions deletes.

Lines are 1-based. Printed paths can be passed back. A closing line counts whatever was skipped.`;
