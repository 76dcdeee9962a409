import type { Card } from "./a2a/card.js";
import type { ToolList } from "./mcp/tool-list.js";

export type Spec = Card | ToolList;
