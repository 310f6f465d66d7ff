// The script of a page that needs the 3D renderer.
import { startPage } from "./page.ts";
import { openSpace } from "./space/space.ts";

startPage(openSpace);
