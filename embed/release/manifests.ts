/** The files that tell an installer where each archive is and what its hash must be. */

import { VERSION } from "#core/version";
import { description, license } from "../../package.json" with { type: "json" };
import installTemplate from "./install.sh" with { type: "text" };
import { archiveName, executableName, folderName, type Target } from "./targets.ts";

/** `.invalid` is reserved, so this address can never serve anything. */
export const PLACEHOLDER_URL = `https://download-address.invalid/scanwright/v${VERSION}`;
export const PLACEHOLDER_HOMEPAGE = "https://download-address.invalid/scanwright";

/** An address goes into shell and Ruby strings as it is, so it may hold nothing that either would read. */
const PLAIN_URL = /^https?:\/\/[\w.~:/@%+[\]-]+$/;

export interface Archive {
  target: Target;
  sha256: string;
}

export interface Release {
  /** The folder that the archives will be downloaded from. */
  url: string;
  homepage: string;
  archives: readonly Archive[];
}

export function plainUrl(text: string): string {
  if (!PLAIN_URL.test(text)) {
    throw new Error(`${text} is not a plain http or https address. Percent-encode its special characters.`);
  }
  return text.replace(/\/+$/, "");
}

/** By file name. A manifest for which no archive was built is left out. */
export function manifests(release: Release): Map<string, string> {
  const files = new Map([
    ["SHA256SUMS", checksums(release)],
    ["install.sh", installScript(release)],
  ]);
  const systems = [formulaSystem(release, "darwin", "on_macos"), formulaSystem(release, "linux", "on_linux")];
  if (systems.some(Boolean)) {
    files.set("scanwright.rb", formula(release, systems.join("")));
  }
  const windows = release.archives.find(({ target }) => target.system === "windows");
  if (windows) {
    files.set("scanwright.json", scoopManifest(release, windows));
  }
  return files;
}

function checksums({ archives }: Release): string {
  return archives.map(({ target, sha256 }) => `${sha256}  ${archiveName(target)}\n`).join("");
}

function installScript(release: Release): string {
  return installTemplate
    .replace("@VERSION@", VERSION)
    .replace("@URL@", release.url)
    .replace("@CHECKSUMS@", checksums(release));
}

function formulaSystem({ url, archives }: Release, system: Target["system"], block: string): string {
  const processors = Object.entries({ arm64: "on_arm", x64: "on_intel" }).flatMap(([processor, inner]) =>
    archives
      .filter(({ target }) => target.name === `${system}-${processor}`)
      .map(
        ({ target, sha256 }) => `    ${inner} do
      url "${url}/${archiveName(target)}"
      sha256 "${sha256}"
    end
`,
      ),
  );
  return processors.length === 0 ? "" : `  ${block} do\n${processors.join("")}  end\n\n`;
}

function formula({ homepage }: Release, systems: string): string {
  return `class Scanwright < Formula
  desc "Code as structure and safe file changes for coding agents"
  homepage "${homepage}"
  version "${VERSION}"
  license "${license}"

${systems}  def install
    bin.install "scanwright"
    doc.install "THIRD-PARTY-NOTICES.txt"
  end

  test do
    (testpath/"hello.py").write "def greet(name):\\n    return name\\n"
    assert_match "greet (name)", shell_output("#{bin}/scanwright scan hello.py")
  end
end
`;
}

function scoopManifest({ url, homepage }: Release, { target, sha256 }: Archive): string {
  const download = { url: `${url}/${archiveName(target)}`, hash: sha256, extract_dir: folderName(target) };
  const manifest = {
    version: VERSION,
    description,
    homepage,
    license,
    architecture: { "64bit": download },
    bin: executableName(target),
  };
  return `${JSON.stringify(manifest, undefined, 4)}\n`;
}
