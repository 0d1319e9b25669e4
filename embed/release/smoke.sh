#!/bin/sh
# Tries each native part of an executable on the system at hand. Usage: sh smoke.sh PATH_OF_EXECUTABLE
set -eu

executable="$(cd "$(dirname "$1")" && pwd)/$(basename "$1")"
scratch=$(mktemp -d)
trap 'cd / && rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME="$scratch/cache" XDG_STATE_HOME="$scratch/state"
mkdir "$scratch/project"
cd "$scratch/project"

# expect WHAT PATTERN OUTPUT
expect() {
  if printf '%s\n' "$3" | grep -q -- "$2"; then
    echo "ok: $1"
  else
    printf 'FAILED: %s. Expected "%s" in:\n%s\n' "$1" "$2" "$3" >&2
    exit 1
  fi
}

expect "start" '^[0-9]' "$("$executable" --version)"

# Ruby has no parser but its grammar.
printf 'def greet(name)\n  "hello " + name\nend\n' >hello.rb
expect "a grammar in a worker process" 'greet (name) @1-3' "$("$executable" scan hello.rb)"

# The TypeScript grammar cannot read `in out`, so a whole outline of this shows that the oxc addon loaded.
printf 'export interface Box<in out T> {\n  value: T;\n}\n' >box.ts
outline=$("$executable" scan box.ts)
expect "TypeScript" 'Box.* @1-3' "$outline"
expect "the oxc addon" '^0$' "$(printf '%s\n' "$outline" | grep -c -i 'syntax error' || true)"

"$executable" call edit_file --path hello.rb --old_string hello --new_string welcome >/dev/null
expect "a write" 'welcome' "$(cat hello.rb)"

expect "a search in plain words" 'hello.rb' "$("$executable" search greet)"

handshake='{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"smoke","version":"1"}}}'
listing='{"jsonrpc":"2.0","id":2,"method":"tools/list"}'
# The server ends with its input, so the input stays open until the answer is there.
# shellcheck disable=SC2094
{
  printf '%s\n%s\n' "$handshake" "$listing"
  for _ in $(seq 60); do
    if grep -qs '"id":2' ../replies; then break; fi
    sleep 1
  done
} | "$executable" serve >../replies
expect "the MCP server" '"name":"scan_file"' "$(cat ../replies)"
