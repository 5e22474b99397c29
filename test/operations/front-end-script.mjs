// A front end that is sent its certificates, where that of `quorate serve` is sent the names of files.
import { FrontEnd } from "../../dist/service/front-ends/front-end.js";

new FrontEnd(async (tls) => tls);
