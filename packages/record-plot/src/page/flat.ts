// The script of a page that has nothing in 3D.
import { startPage } from "./page.ts";

startPage(() => undefined);
