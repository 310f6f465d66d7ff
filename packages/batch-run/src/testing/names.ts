/** File names that a careless shell would split, expand, run or take for an option. */
export const AWKWARD_NAMES: string[] = [
  "two  words.txt",
  `it's "quoted".txt`,
  "$(touch ran).txt",
  "`touch ran`;{}.txt",
  "-n.txt",
  "[x].txt",
  "x.txt",
  "line\nbreak.txt",
  "日本語.txt",
];
