import type { Rule } from "../common/rule.js";
import type { Subject } from "../common/subject.js";
import type { Card } from "./card.js";

export type CardRule = Rule<Subject<Card>>;
