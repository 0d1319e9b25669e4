/** A worker whose items say how it should fail. */

import { serveJobs } from "#workspace/pool/serve-jobs";

serveJobs({
  echo: (_shared: unknown, item: string) => {
    if (item === "crash") {
      process.kill(process.pid, "SIGKILL");
    }
    if (item === "throw") {
      throw new Error("poisoned");
    }
    while (item === "spin") {
      Bun.sleepSync(1000);
    }
    return item.toUpperCase();
  },
});
