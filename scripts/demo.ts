// npm start: shows a pipeline of each tool, and what it prints.
import { spawnSync } from "node:child_process";
import { styleText } from "node:util";
import { readFixtures } from "./workspace/fixtures.ts";
import { listTools, ROOT } from "./workspace/packages.ts";
import { strictBash, TOOL_ENVIRONMENT } from "./workspace/shell.ts";
import { bySubject } from "./workspace/subjects.ts";

function styled(style: "bold" | "dim", text: string): string {
  return process.stdout.isTTY ? styleText(style, text) : text;
}

for (const { name, manifest } of bySubject(listTools())) {
  const { demo } = readFixtures(name);
  console.log(`\n${styled("dim", `# ${name}: ${manifest.description}`)}\n${styled("bold", `$ ${demo}`)}`);
  const { status } = spawnSync("bash", strictBash(demo), {
    cwd: ROOT,
    env: TOOL_ENVIRONMENT,
    stdio: ["ignore", 1, 2],
  });
  if (status !== 0) {
    console.error(`The demo of ${name} failed.`);
    process.exit(1);
  }
}
console.log('\nTo run the tools by name in this shell: export PATH="$PWD/node_modules/.bin:$PATH"');
