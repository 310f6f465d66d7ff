export { parseXml, pickElements, rootOf, walkXml, type XmlElement } from "./xml.ts";
export { openZip, type Zip } from "./zip.ts";
