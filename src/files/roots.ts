/** Changes the sandbox at the model's request. Widening it is for the person to allow, where they can be asked. */

import { Failure } from "#core/errors";
import type { Target, Workspace } from "#workspace/workspace";

/** Throws unless the person agrees or cannot be asked. */
export type Consent = (question: string) => Promise<void>;

function refuseWhenLocked(workspace: Workspace, what: string): void {
  if (workspace.isLocked) {
    const advice = "Only the user can change that, by restarting the server.";
    throw new Failure("sandbox", `The server runs with --lock, so ${what}.`, advice);
  }
}

export async function setRoot(given: string, workspace: Workspace, consent: Consent): Promise<void> {
  const origin = "set_workspace_root";
  if (given === "") {
    refuseWhenLocked(workspace, "the sandbox cannot be turned off");
    if (workspace.root !== undefined) {
      await consent(`Turn the sandbox off, so that files outside ${workspace.root} can be changed?`);
    }
    workspace.setRoots([], `${origin} turned the sandbox off`);
    return;
  }
  const folder = workspace.locate(given, "folder");
  if (folder.isOutside) {
    await consent(`Change the workspace from ${workspace.root} to ${folder.path}, so that files there can be changed?`);
  }
  workspace.setRoots([folder.path], origin);
}

/** A path that is not outside needs no grant, and gets none. */
export async function grantWrite(given: string, workspace: Workspace, consent: Consent): Promise<Target> {
  refuseWhenLocked(workspace, "nothing outside the workspace can be written");
  if (given === "") {
    throw new Failure("bad-argument", "The path is empty.", "Name the file or folder to allow.");
  }
  const target = workspace.resolve(given);
  if (target.isOutside) {
    await consent(`Allow one change in or to ${target.path}, which is outside the workspace ${workspace.root}?`);
    workspace.grants.add(target.path);
  }
  return target;
}
