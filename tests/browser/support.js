// A server, an OpenSSH guest and a device, all on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };

export async function until(holds, explain = () => holds.toString()) {
  for (let tries = 0; tries < 3000; tries += 1) {
    const found = await holds();
    if (found) return found;
    await sleep(10);
  }
  throw new Error(`Gave up waiting on:\n${explain()}`);
}

function start(test, program, args, env) {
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

/** A page, with `text()` for what its canvas was told to show. Any error on it fails the test. */
export async function device(test, kind) {
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const page = await (await browser.newContext(kind)).newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.on("dialog", (dialog) => errors.push(new Error(`A dialog opened: ${dialog.message()}`)));
  test.after(async () => {
    await browser.close();
    if (errors.length > 0) throw errors[0];
  });
  let rows = [];
  page.on("websocket", (socket) => {
    rows = [];
    socket.on("framereceived", ({ payload }) => {
      if (!payload.toString().startsWith('{"size"')) return;
      const { size, runs } = JSON.parse(payload);
      if (rows.length !== size[1] || rows[0].length !== size[0]) rows = Array.from({ length: size[1] }, () => Array(size[0]).fill(" "));
      for (const [x, y, , , , text] of runs) [...text].forEach((symbol, step) => { rows[y][x + step] = symbol; });
    });
  });
  const text = () => rows.map((row) => row.join("")).join("\n");
  const see = (wanted) => until(() => text().includes(wanted), text);
  const tap = async (wanted) => {
    await see(wanted);
    const row = rows.findIndex((cells) => cells.join("").includes(wanted));
    const column = rows[row].join("").indexOf(wanted) + wanted.length / 2;
    const { x, y, width, height } = await page.locator("#screen").boundingBox();
    const at = [x + (width * column) / rows[0].length, y + (height * (row + 0.5)) / rows.length];
    await (kind.hasTouch ? page.touchscreen.tap(...at) : page.mouse.click(...at));
  };
  const enter = async (url, name) => {
    await page.goto(url);
    await page.getByLabel("What is your name?").fill(name);
    await page.getByRole("button", { name: "Go" }).click();
  };
  return { page, text, see, tap, enter };
}
