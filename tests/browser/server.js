// A server, its OpenSSH guests and a network that can be cut, all on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export async function until(holds, explain = () => holds.toString()) {
  for (let tries = 0; tries < 3000; tries += 1) {
    const found = await holds();
    if (found) return found;
    await sleep(10);
  }
  throw new Error(`Gave up waiting on:\n${explain()}`);
}

export function start(test, program, args, env) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  test.after(() => child.kill("SIGKILL"));
  const running = { child, said: "" };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => { running.said += text; });
  child.stdin.on("error", () => {});
  running.hear = (pattern) => until(() => pattern.exec(running.said), () => running.said);
  return running;
}

/** A server that can be killed, and started again on the same ports. */
export async function serve(test, ...flags) {
  const home = mkdtempSync(join(tmpdir(), "recess-"));
  const server = { home, sshPort: "0", webPort: "0" };
  let running;
  server.start = async () => {
    const args = ["serve", "--listen", `127.0.0.1:${server.sshPort}`, "--web", server.webPort, ...flags];
    running = start(test, process.env.RECESS_PROGRAM, args, { RECESS_HOME: home });
    [, server.sshPort] = await running.hear(/Listening on .*:(\d+)\n/);
    [, server.url, server.webPort] = await running.hear(/(http:.*:(\d+))\n/);
  };
  server.kill = () => running.child.kill("SIGKILL") && once(running.child, "exit");
  server.ssh = (name, command, terminal = "-T") => {
    const key = join(home, name);
    if (!existsSync(key)) execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
    const options = ["IdentitiesOnly=yes", "IdentityAgent=none", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null"];
    const args = [terminal, "-F", "/dev/null", "-i", key, "-p", server.sshPort, ...options.map((option) => `-o${option}`)];
    const asker = { TERM: "xterm", SSH_ASKPASS: new URL("say-phrase", import.meta.url).pathname, SSH_ASKPASS_REQUIRE: "force", RECESS_HOME: home };
    return start(test, "ssh", [...args, `${name}@127.0.0.1`, command], asker);
  };
  /** The host's screen, with no large type, so that a lesson's digits are text. */
  server.desk = () => {
    writeFileSync(join(home, "config.toml"), "ascii = true");
    copyFileSync(join(home, "serve/host_key"), join(home, "miss"));
    return server.ssh("miss", "desk", "-tt");
  };
  await server.start();
  test.after(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  return server;
}

/** A way to the server's page. While it is cut, all that is sent vanishes, and neither end is told. */
export async function network(test, server) {
  const links = [];
  let isCut = false;
  const relay = createServer((near) => {
    const link = { ends: [near, connect(Number(server.webPort), "127.0.0.1")], isDead: isCut };
    links.push(link);
    for (const [from, to] of [link.ends, link.ends.toReversed()]) {
      from.on("data", (bytes) => link.isDead || to.write(bytes));
      from.on("close", () => link.isDead || to.end());
      from.on("error", () => {});
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  test.after(() => {
    relay.close();
    for (const end of links.flatMap((link) => link.ends)) end.destroy();
  });
  return {
    url: `http://127.0.0.1:${relay.address().port}`,
    cut() {
      isCut = true;
      for (const link of links) link.isDead = true;
    },
    mend() { isCut = false; },
  };
}
