/** What a process of the pool can do. */

import { parseHandlers } from "#parse/handlers";
import { searchHandlers } from "#search/handlers";
import { serveJobs } from "#workspace/pool/serve-jobs";

serveJobs({ ...parseHandlers(), ...searchHandlers() });
