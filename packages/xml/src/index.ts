export { parseXml, pickElements, rootOf, walkXml, type XmlElement, type XmlVisitor } from "./xml.ts";
export { openZip, type Zip } from "./zip.ts";
