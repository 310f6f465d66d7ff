import fc from "fast-check";
import { expect, test } from "vitest";
import { Classifier, train, withPriors, wordsIn } from "./index.ts";

const TEAMS = [
  ["X", 50, "primarina hippowdon"],
  ["X", 45, "primarina lucario"],
  ["X", 5, "hippowdon lucario cloyster"],
  ["Y", 120, "greninja lucario"],
  ["Y", 60, "hippowdon greninja"],
  ["Y", 20, "primarina"],
].map(([label, weight, mates]) => ({ label, weight, sightings: wordsIn(mates) }));

const PRIORS = Object.entries({ X: 0.537, Y: 0.463 });
const classifier = (options, priors = PRIORS) => new Classifier(withPriors(train(TEAMS, options), priors));

test.each([
  ["present", PRIORS, [0.95022398, 0.010481557, 0.537]],
  ["bernoulli", PRIORS, [0.995358507, 0.000424774, 0.355925548]],
  ["multinomial", PRIORS, [0.942396688, 0.008996172, 0.537]],
  ["multinomial", Object.entries({ X: 100, Y: 200 }), [0.87581995, 0.003898188, 1 / 3]],
])("the %s model gives the worked figures", (method, priors, expected) => {
  const found = ["primarina hippowdon", "greninja lucario", ""].map((line) =>
    classifier({ method }, priors).classify(wordsIn(line)),
  );
  expect(found.map(({ probabilities }) => probabilities.X)).toEqual(
    expected.map((value) => expect.closeTo(value, 8)),
  );
});

test.each([
  ["Subject: [urgent] ‘prize’…", ["Subject", "urgent", "prize"]],
  ["明日の会議は中止！", ["明日", "の", "会議", "は", "中止"]],
  ["ガブリアス、カバルドン　くしゃみ", ["ガブリアス", "カバルドン", "くしゃみ"]],
])("the words of %s", (text, words) => expect(wordsIn(text).map(({ feature }) => feature)).toEqual(words));

test("a known phrase stays whole, and an apostrophe may have either shape", () => {
  expect(wordsIn("喉の痛み", () => true)).toEqual([{ feature: "喉の痛み", count: 1 }]);
  expect(new Classifier(train([{ label: "X", sightings: wordsIn("I’ll") }])).knows("I'll")).toBe(true);
});

test("features are ranked by their posteriors, with their support", () => {
  const ranked = [...classifier({ alpha: 0 }).rankFeatures(0)];
  expect(
    ranked.map(({ evidence, support, probabilities }) => [...evidence, support, probabilities.X]),
  ).toEqual(
    [
      ["cloyster", 0.02685, 1],
      ["primarina", 0.55645, 0.916793962],
      ["hippowdon", 0.43425, 0.680138169],
      ["lucario", 0.5463, 0.491488193],
      ["greninja", 0.4167, 0],
    ].map(([name, ...figures]) => [name, ...figures.map((value) => expect.closeTo(value, 8))]),
  );
});

test("2,000 faint features do not underflow", () => {
  const features = Array.from({ length: 2000 }, (_, i) => `f${i}`);
  const likelihoods = Float64Array.from(features.flatMap(() => [0.01, 0.01001]));
  const faint = new Classifier({
    method: "present",
    classes: ["X", "Y"],
    priors: [0.537, 0.463],
    features,
    likelihoods,
  });
  expect(faint.classify(wordsIn(features.join(" "))).probabilities.X).toBeCloseTo(0.135787253, 8);
});

test("evidence that rules every class out is impossible, and unknown features are listed", () => {
  expect(classifier({ alpha: 0 }).classify(wordsIn("cloyster Greninja, mew"))).toMatchObject({
    best: null,
    probabilities: null,
    evidence: ["cloyster", "greninja"],
    unknown: ["mew"],
  });
});

test("a class may be called __proto__", () => {
  const model = train([{ label: "__proto__", sightings: [] }]);
  expect(JSON.stringify(new Classifier(model).classify([]).probabilities)).toBe('{"__proto__":1}');
});

test("Bernoulli matches plain products of counts, zeros and ones included, and so does its explanation", () => {
  const words = fc.subarray(["a", "b", "c"]);
  const examples = fc.array(fc.record({ label: fc.constantFrom("p", "q", "r"), words }), {
    minLength: 1,
    maxLength: 8,
  });
  fc.assert(
    fc.property(examples, words, (rows, seen) => {
      const model = train(
        rows.map((row) => ({ label: row.label, sightings: wordsIn(row.words.join(" ")) })),
        { method: "bernoulli", alpha: 0 },
      );
      const joint = model.classes.map((label) => {
        const own = rows.filter((row) => row.label === label);
        const agreement = (word) =>
          own.filter((row) => row.words.includes(word) === seen.includes(word)).length / own.length;
        return model.features.reduce((product, word) => product * agreement(word), own.length);
      });
      const total = joint.reduce((sum, share) => sum + share);
      const { probabilities, explanation } = new Classifier(model).classify(wordsIn(seen.join(" ")), true);
      expect(probabilities && Object.values(probabilities)).toEqual(
        total ? joint.map((share) => expect.closeTo(share / total, 12)) : null,
      );
      expect(explanation.at(-1).probabilities).toEqual(probabilities);
    }),
    { seed: 1, numRuns: 300 },
  );
});
