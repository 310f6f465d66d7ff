import { type OptionValues, option } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import { costOptions, placeOptions } from "@karakuri/places/cli";
import { splitLine } from "@karakuri/table";

function parsePair(text: string): [string, string] {
  const [first, second, ...rest] = splitLine(text, ",");
  if (first && second && rest.length === 0) return [first, second];
  throw new InputError('expected two places, as in Mill,Quay or "Smith, Ltd",7');
}

export const options = {
  start: option.text("The first stop, by name or id (default: the first place)", { placeholder: "PLACE" }),
  end: option.text("The last stop of a path that does not return", { placeholder: "PLACE" }),
  open: option.flag("Do not return; an end that is not named is wherever is best"),
  fixed: option.repeated(
    option.custom("Visit these two one after the other; may be repeated", parsePair, { placeholder: "A,B" }),
  ),
  evaluate: option.file("Measure this tour instead of searching", "TOUR"),
  bound: option.flag("Also prove how near the tour is to the shortest"),
  ...costOptions,
  ...placeOptions,
};

export type Options = OptionValues<typeof options>;
