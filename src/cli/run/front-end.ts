// The script of the child processes that `quorate serve` starts.
import { silentLogger } from "../../base/logger.ts";
import type { ClientTlsFiles } from "../../server/config/credentials.ts";
import { FrontEnd } from "../../service/front-ends/front-end.ts";

// The member follows the same files, and logs their changes.
new FrontEnd(async (files: ClientTlsFiles) => {
  const { followClientTls } = await import("../../server/config/credentials.ts");
  return (await followClientTls(files, silentLogger)).tls;
});
