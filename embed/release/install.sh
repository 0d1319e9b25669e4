#!/bin/sh
# Installs Scanwright on Linux or macOS, after checking the download against the hashes below.
#
#   SCANWRIGHT_INSTALL_DIR    where the executable goes (default: ~/.local/bin)
#   SCANWRIGHT_DOWNLOAD_URL   another folder to download the archive from, such as a mirror
set -eu

version='@VERSION@'
default_url='@URL@'
checksums='
@CHECKSUMS@'

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null 2>&1
}

detect_target() {
  case "$(uname -m)" in
    x86_64 | amd64) processor=x64 ;;
    aarch64 | arm64) processor=arm64 ;;
    *) fail "There is no build for the processor $(uname -m)." ;;
  esac
  case "$(uname -s)" in
    Darwin)
      # A shell under Rosetta reports an Intel processor.
      if [ "$(sysctl -n sysctl.proc_translated 2>/dev/null)" = 1 ]; then
        processor=arm64
      fi
      echo "darwin-$processor"
      ;;
    Linux)
      case "$(ldd --version 2>&1)" in
        *musl*) echo "linux-$processor-musl" ;;
        *) echo "linux-$processor" ;;
      esac
      ;;
    *) fail "This script is for Linux and macOS. On Windows, use Scoop or the zip archive." ;;
  esac
}

download() {
  if has curl; then
    curl --fail --silent --show-error --location --output "$2" "$1"
  elif has wget; then
    wget -q -O "$2" "$1"
  else
    fail "Install curl or wget first."
  fi
}

sha256_of_input() {
  if has sha256sum; then
    sha256sum | cut -d ' ' -f 1
  elif has shasum; then
    shasum -a 256 | cut -d ' ' -f 1
  else
    fail "Install sha256sum or shasum first, so that the download can be checked."
  fi
}

# Nothing runs before the last line, so a script that was cut short on its way does nothing.
main() {
  url=${SCANWRIGHT_DOWNLOAD_URL:-$default_url}
  folder=${SCANWRIGHT_INSTALL_DIR:-$HOME/.local/bin}
  case "$url" in
    *.invalid/*) fail "This release has no download address. Set SCANWRIGHT_DOWNLOAD_URL to where its archives are." ;;
  esac

  target=$(detect_target)
  name="scanwright-$version-$target"
  expected=$(echo "$checksums" | grep -F "  $name.tar.gz" | cut -d ' ' -f 1)
  [ -n "$expected" ] || fail "This release has no build for $target."

  # Staging beside the destination makes the last step a rename, which is safe while an older copy runs.
  mkdir -p "$folder"
  staging=$(mktemp -d "$folder/.scanwright.XXXXXX")
  trap 'rm -rf "$staging"' EXIT
  trap 'exit 1' HUP INT TERM

  download "${url%/}/$name.tar.gz" "$staging/archive" || fail "Could not download ${url%/}/$name.tar.gz."
  actual=$(sha256_of_input <"$staging/archive")
  [ "$actual" = "$expected" ] || fail "The download's checksum is $actual, not $expected. Nothing was installed."

  (cd "$staging" && tar -xzof archive)
  "$staging/$name/scanwright" --version >/dev/null ||
    fail "The executable does not start here, so it was not installed. Alpine needs: apk add libstdc++"
  mv -f "$staging/$name/scanwright" "$folder/scanwright"

  printf 'Installed Scanwright %s as %s\n' "$version" "$folder/scanwright"
  case ":$PATH:" in
    *":$folder:"*) ;;
    *) printf 'Add %s to your PATH.\n' "$folder" ;;
  esac
}

main
