import { expect, test } from "vitest";
import { parseRecord } from "./record.ts";
import { jobSchema } from "./records/job.ts";

const job = { type: "job", name: "a", outcome: "done", status: 0, seconds: 1 };

test("unknown fields are ignored", () => {
  expect(parseRecord(jobSchema, { value: { ...job, more: 1 }, line: 1 })).toEqual(job);
});

test.each([
  [{ ...job, type: "tour" }, 'found a "tour" record; expected a "job" record'],
  [{}, 'found an object with no type; expected a "job" record'],
  [{ ...job, name: undefined }, "job record: name is missing"],
  [{ ...job, status: "0" }, 'job record: status is "0"; expected number'],
])("%j is refused", (value, message) => {
  expect(() => parseRecord(jobSchema, { value, line: 7 })).toThrow(
    expect.objectContaining({ message, place: { line: 7 } }),
  );
});
