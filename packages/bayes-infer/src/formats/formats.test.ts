import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resultOrRefusal } from "../../../../test/support/fuzz.ts";
import { Classifier, parseLikelihoods, parseTraining, train } from "../index.ts";
import { evidenceReader } from "./evidence.ts";

const featuresOf = (sightings) => sightings?.map(({ feature }) => feature);

describe("a table of likelihoods", () => {
  test.each([
    "feature,X,Y\nprior,3,1\nfur,0.5,0.25\n",
    "Animals;;\n;X;Y\nfur;50%;25 %\nPrior;0,75;0,25\n",
    "Some animals\nX Y\nprior 0.75 0.25\nfur .5 .25\n",
  ])("%j", (text) => {
    expect(parseLikelihoods(text)).toMatchObject({
      classes: ["X", "Y"],
      priors: [0.75, 0.25],
      features: ["fur"],
      likelihoods: Float64Array.of(0.5, 0.25),
    });
  });

  test.each([
    [",X,Y\nfur,1,1\n", 'no row named "prior"'],
    [",X,Y\nprior,1,1\nfur,50,25\n", 'fur for X is "50"; expected 0 to 1'],
    [",X,Y\nprior,1,-1\n", 'prior for Y is "-1"'],
    [",X,Y\nprior,0,0\n", "add up to 0"],
    [",X,Y\nprior,1,1\nfur,1,1\nFUR,0,0\n", '"FUR" comes twice'],
    [",X,Y\nprior,1,1\nfur,1\n", "the row has 2 cells; expected 3"],
  ])("%j is refused", (text, message) => {
    expect(() => parseLikelihoods(text)).toThrow(message);
  });
});

describe("training rows", () => {
  test.each([
    "X 2 a b\nY 3 c\n",
    "X\t2\ta b\nY\t3\tc\n",
    "X,2,a,b\nY,3,c,\n",
    "Teams,,\nClass,Uses,Mates\nX,2,a b\nY,3,c\n",
    'text;weight;label\n"a, b.";2;X\nc;3,0;Y\n',
  ])("%j", (text) => {
    const { examples, method } = parseTraining(text);
    expect([
      method,
      ...examples.map(({ label, weight, sightings }) => [label, weight, featuresOf(sightings)]),
    ]).toEqual(["present", ["X", 2, ["a", "b"]], ["Y", 3, ["c"]]]);
  });

  test.each([
    "spam win a prize, now\nham lunch at noon, ok\nspam free money, here\nspam cheap pills\n",
    "spam,win; now\nham,lunch; ok\nspam,free; here\nspam,cheap; pills\n",
    "label,text,day\nspam,win a prize,1\nham,lunch at noon,2\nspam,money for free,3\nspam,pills,4\n",
  ])("%j is classes and free text", (text) => {
    const { examples, method } = parseTraining(text);
    expect([method, ...examples.map(({ label }) => label)]).toEqual([
      "present",
      "spam",
      "ham",
      "spam",
      "spam",
    ]);
    expect(featuresOf(examples[3].sightings)).toContain("pills");
  });

  test("a class may have several words", () => {
    const { examples } = parseTraining("hay fever,sneezing\ncommon cold,cough\n");
    expect(examples.map(({ label }) => label)).toEqual(["hay fever", "common cold"]);
  });

  test.each([
    ["big,red,X\nbig,blue,Y\n", { class: "3" }, "column 1=big"],
    ["size,colour,class\nbig,red,X\nbig,blue,Y\n", { class: "3" }, "size=big"],
    ["size,colour,kind\nbig,red,X\nbig,blue,Y\n", { class: "3", header: "yes" }, "size=big"],
    ["0,1,2\nbig,red,X\nbig,blue,Y\n", { class: "2" }, "0=big"],
    ["X,win,now\nY,class,today\n", {}, "win"],
  ])("the classes of %j, given %j", (text, options, feature) => {
    const { examples } = parseTraining(text, options);
    expect([examples.map(({ label }) => label), examples[0].sightings[0].feature]).toEqual([
      ["X", "Y"],
      feature,
    ]);
  });

  test("columns of numbers are counts", () => {
    const [example] = parseTraining("a,b,class\n2,0,X\n", { method: "multinomial" }).examples;
    expect(example.sightings).toEqual([
      { feature: "a", count: 2 },
      { feature: "b", count: 0 },
    ]);
  });

  test.each([
    ["X 2 a\nY 3 b\nY c\n", "this has none"],
    ["red fox,a\nred deer,b\ngrey wolf,c\n", 'may be "red" or "red fox"; give --delimiter'],
    ["height,weight (kg),class\n170,60,X\n", "may weigh the rows or be evidence"],
    ["colour,weight,class\nbrown,4,cat\nbrown,30,dog\n", "give --weight weight or --weight none"],
    ["5.1,3.5,finch\n4.9,3.0,finch\n7.0,3.2,thrush\n", "as in --class 3"],
    ["51 35 finch\n49 30 finch\n70 32 thrush\n64 32 thrush\n", "as in --class 3"],
    ["win a prize,spam\nfree money,spam\nat noon,ham\nsee you,ham\n", "as in --class 2"],
    ["day,play\nMon,yes\nTue,no\nWed,yes\n", "no column named class"],
    ["X\nY\n", "no row has a feature"],
    ["X -2 a\n", 'the weight is "-2"'],
    ["sky,play\nsun,yes\nsun,no\n", "no column named class"],
  ])("%j is refused", (text, message) => {
    expect(() => parseTraining(text)).toThrow(message);
  });
});

describe("categorical evidence", () => {
  const { examples, method, columns } = parseTraining(
    "sky,wind speed,class\nclear,very light,sail\nrain,strong,stay\n",
  );
  const classifier = new Classifier(train(examples, { method }));

  test.each([
    [["day;Wind Speed;sky", "Monday;very light;clear"]],
    [["clear,very light"]],
    [["sky = Clear, wind speed=very light"]],
  ])("%j", (texts) => {
    const lines = texts.map((text, i) => ({ text, number: i + 1 }));
    const rows = lines.map(evidenceReader(lines[0], { classifier, columns }).read).filter(Boolean);
    expect(rows.map((row) => classifier.classify(row).evidence.sort())).toEqual([
      ["sky=clear", "wind speed=very light"],
    ]);
  });
});

test("any text gives a model of numbers, or an InputError", () => {
  const text = fc.string({
    unit: fc.constantFrom(
      "prior",
      "class",
      "weight",
      "a",
      "1",
      "0.5",
      ",",
      ",",
      "\n",
      "\n",
      " ",
      '"',
      "%",
      "-",
    ),
    maxLength: 25,
  });
  const readers = fc.constantFrom(parseLikelihoods, (input) => train(parseTraining(input).examples));
  fc.assert(
    fc.property(text, readers, (input, read) => {
      const found = resultOrRefusal(() => new Classifier(read(input)).classify([]));
      return typeof found === "string" || Object.values(found.probabilities).every(Number.isFinite);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("categories that may have their class last are reported", () => {
  const warnings = [];
  const text = "sun,hot,no\nrain,mild,yes\nfog,hot,yes\n".repeat(2);
  for (const given of [undefined, "1", "3"])
    parseTraining(text, { class: given, onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([expect.stringContaining("--class 3")]);
});
