import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import https from "node:https";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { certificateAuthority } from "../support/certificates.ts";
import { runProgram } from "../support/programs.ts";
import { eventually, freePort, temporaryDirectory } from "../support/resources.ts";

const TOKEN = "test-token";

const widgetDefinition = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "widgets.example.com" },
  spec: {
    group: "example.com",
    scope: "Namespaced",
    names: { plural: "widgets", kind: "Widget" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
      },
    ],
  },
};
const DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
export const WIDGETS = "/apis/example.com/v1/namespaces/default/widgets";
export const widget = (name, size) => ({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name }, size });

/** A real kube-apiserver that keeps its objects at these URLs, once it is ready and until the test ends. */
export async function apiServer(storeUrls, ...moreFlags) {
  const cwd = temporaryDirectory();
  const { cert, key, ca } = await (await certificateAuthority())("kube-apiserver");
  const files = { cert, key, ca, tokens: `${TOKEN},admin,1,system:masters\n` };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const flags = `--etcd-servers=${storeUrls.join()} --bind-address=127.0.0.1 --secure-port=${port}
    --advertise-address=127.0.0.1 --endpoint-reconciler-type=none --service-cluster-ip-range=10.0.0.0/24
    --tls-cert-file=cert --tls-private-key-file=key --token-auth-file=tokens --authorization-mode=RBAC
    --service-account-key-file=cert --service-account-signing-key-file=key --service-account-issuer=${url}`;
  const program = runProgram("kube-apiserver", [...flags.split(/\s+/), ...moreFlags], { cwd });
  const agent = new https.Agent({ ca, keepAlive: true });
  onTestFinished(() => agent.destroy());

  const open = (method, path, body?) =>
    new Promise((resolve, reject) => {
      const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
      https
        .request(url + path, { method, agent, headers }, resolve)
        .on("error", reject)
        .end(JSON.stringify(body));
    });

  /** A failure is an object too, of kind Status and with the HTTP status as its `code`. */
  const attempt = async (method, path, body?) => json(await open(method, path, body));

  async function call(method, path, body?) {
    const reply = await attempt(method, path, body);
    if (reply.status === "Failure") throw new Error(`${method} ${path}: ${reply.code} ${reply.message}`);
    return reply;
  }

  /** Returns a list that grows as events arrive. */
  async function watch(path, resourceVersion) {
    const events = [];
    const input = await open("GET", `${path}?watch=true&resourceVersion=${resourceVersion}`);
    createInterface({ input })
      .on("line", (line) => events.push(JSON.parse(line)))
      .on("error", () => {});
    return events;
  }

  async function kubectl(...args) {
    const access = [`--server=${url}`, "--certificate-authority=ca", `--token=${TOKEN}`];
    const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd }, maxBuffer: 2 ** 28 };
    return (await promisify(execFile)("kubectl", [...access, ...args], options)).stdout;
  }

  async function isReady() {
    await Promise.race([sleep(200), program.exited]);
    if (program.child.exitCode !== null) throw new Error(`kube-apiserver stopped:\n${program.stderr}`);
    const response = await open("GET", "/readyz").catch(() => undefined);
    return response?.resume().statusCode === 200;
  }
  await eventually(isReady, "kube-apiserver to be ready", 120_000);
  await eventually(async () => (await attempt("GET", "/api/v1/namespaces/default")).kind === "Namespace");
  return { program, attempt, call, watch, kubectl };
}

export async function defineWidgets(api) {
  await api.call("POST", DEFINITIONS, widgetDefinition);
  await api.kubectl("wait", "--for=condition=Established", "crd/widgets.example.com");
  await eventually(async () => (await api.attempt("GET", WIDGETS).catch(() => ({}))).items, "widgets to be served");
}
