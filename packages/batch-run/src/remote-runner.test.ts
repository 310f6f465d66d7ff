import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needs } from "../../../test/support/programs.ts";
import { runProgram, runTool, start, workFolder } from "../../../test/support/run.ts";
import { AWKWARD_NAMES } from "./testing/names.ts";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts an sshd on loopback with keys of its own, and returns the environment that makes parallel use it. */
async function startSshd(sshd: string) {
  const folder = workFolder();
  const port = await freePort();
  const key = join(folder, "key");
  await runProgram("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  // As root, sshd wants this folder, which its service would have made.
  if (process.getuid?.() === 0) mkdirSync("/run/sshd", { recursive: true });
  const settings = [`ListenAddress 127.0.0.1:${port}`, `HostKey ${key}`, `AuthorizedKeysFile ${key}.pub`];
  const safeguards = ["PidFile none", "StrictModes no", "PasswordAuthentication no", `SetEnv HOME=${folder}`];
  writeFileSync(join(folder, "sshd_config"), [...settings, ...safeguards].join("\n"));
  const server = start(sshd, ["-D", "-e", "-f", join(folder, "sshd_config")]);
  const [greeting] = await once(server.stderr, "data");
  expect(String(greeting)).toContain("Server listening");
  writeFileSync(join(folder, "known_hosts"), `[127.0.0.1]:${port} ${readFileSync(`${key}.pub`)}`);
  const options = `-o BatchMode=yes -o LogLevel=error -o KexAlgorithms=curve25519-sha256 -o UserKnownHostsFile=${folder}/known_hosts`;
  return { PARALLEL_SSH: `ssh -F none -p ${port} -i ${key} ${options}`, PARALLEL_HOME: folder };
}

test("--hosts runs the same jobs over ssh", async (context) => {
  for (const program of ["parallel", "rsync", "ssh"]) needs(context, program);
  const env = await startSshd(needs(context, "/usr/sbin/sshd"));
  const name = AWKWARD_NAMES.join("");
  const cwd = workFolder({ [`in/${name}`]: "good", "in/u.txt": "bad" });
  const pipeline =
    '(grep good || { echo no good >&2; exit 3; }) | cat; basename "$FILE"; cat $FILE; echo " $SSH_CLIENT" | cut -d" " -f1,2';
  const batch = () =>
    runTool("batch-run", [pipeline, "in", "--out", "out", "--hosts", "2/127.0.0.1"], { cwd, env });

  const [good, bad] = (await batch()).records();
  expect(good).toMatchObject({ outcome: "done", status: 0 });
  expect(readFileSync(join(cwd, good.output), "utf8")).toBe(`good\n${name}\ngood 127.0.0.1\n`);
  expect(bad).toMatchObject({ outcome: "failed", status: 3, stderr: "no good" });

  env.PARALLEL_SSH = env.PARALLEL_SSH.replace(/-p \d+/, `-p ${await freePort()}`);
  expect((await batch()).records()).toMatchObject([
    { outcome: "unchanged" },
    { outcome: "failed", status: 255 },
  ]);
});

test("--hosts : runs them on this machine", async (context) => {
  needs(context, "parallel");
  const cwd = workFolder({ "in/a": "good", "in/b": "bad" });
  const args = ["grep good", "in", "--out", "out", "--hosts", ":"];
  const { records } = await runTool("batch-run", args, { cwd, env: { HOME: workFolder() } });
  expect(records()).toMatchObject([{ outcome: "done" }, { outcome: "failed", status: 1 }]);
  expect(readFileSync(join(cwd, "out/a.out"), "utf8")).toBe("good\n");
});
