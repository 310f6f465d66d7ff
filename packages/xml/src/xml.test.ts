import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { openZip, parseXml, pickElements } from "./index.ts";

test("elements have their text, their line and no prefix", () => {
  const root = parseXml('\n<?xml version="1.0"?>\n<k:a>\n<b c="1">&amp;&#65;<![CDATA[<]]></b></k:a>');
  expect(root).toMatchObject({ name: "a", children: [{ attributes: { c: "1" }, text: "&A<", line: 4 }] });
});

test("only the outermost wanted elements are built", () => {
  const picked = [];
  pickElements("<a>x<b>1<b/></b><c>y<b>2</b></c></a>", ["b"], (tree) => picked.push(tree));
  expect(picked).toMatchObject([
    { text: "1", children: [{ name: "b" }] },
    { text: "2", children: [] },
  ]);
});

test.each([
  ['<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>', "undefined entity"],
  ["<a><b></a>", "is not well-formed XML"],
  ["<a>", "is not well-formed XML"],
  ["", "is not well-formed XML"],
  ["<a>".repeat(300), "deeper than the limit of 200"],
])("refusal %#", (text, message) => expect(() => parseXml(text)).toThrow(message));

test("an archive gives its files by name", () => {
  const zip = openZip(zipSync({ "3D/Model.xml": strToU8("é") }));
  expect([zip.names, zip.text("/3d/model.xml"), zip.text("x")]).toEqual([["3D/Model.xml"], "é", undefined]);
});

test("a file past the limit is refused before it is unpacked", () => {
  const bytes = Buffer.from(zipSync({ a: [new Uint8Array(500_000), { level: 0 }] }));
  const sizeInDirectory = bytes.indexOf("PK\x01\x02") + 24;
  bytes.writeUInt32LE(500_000_000, sizeInDirectory);
  expect(() => openZip(bytes).text("a")).toThrow("the limit of 400 MB");
});
