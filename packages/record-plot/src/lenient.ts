import * as v from "valibot";

/** The record that a schema gives. */
export type RecordOf<Schema extends v.GenericSchema> = v.InferOutput<Schema>;

/**
 * A record's schema, without the demand for fields that its picture can do without. Records that a script has
 * made or cut down then draw too.
 */
export function lenient<
  Entries extends v.ObjectEntries,
  const Fields extends [keyof Entries, ...(keyof Entries)[]],
>(
  { entries }: { entries: Entries },
  fields: Fields,
): v.SchemaWithPartial<v.ObjectSchema<Entries, undefined>, Fields> {
  return v.partial(v.object(entries), fields);
}
