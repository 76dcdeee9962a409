import { isObject, type JsonPath, type JsonValue } from "../../../json/value.js";
import { UserError } from "../../common/user-error.js";
import { listOf, printable, quote } from "../../common/words.js";

export interface Question {
  /** What `--set NAME=VALUE` calls it. Safe to print, as is the message. */
  name: string;
  message: string;
}

/** What an answer must look like. */
export interface Form {
  hint: string;
  accepts(answer: string): boolean;
}

export const TEXT: Form = { hint: "text", accepts: (answer) => answer !== "" };
export const LIST: Form = { hint: "a comma-separated list", accepts: (answer) => splitList(answer).length > 0 };
export const ADDRESS: Form = {
  hint: "an absolute URL",
  accepts: (answer) => /^[a-z][a-z\d+.-]*:\/\/[^\s/]|^\$\{\w+\}/i.test(answer),
};

export function oneOf(choices: readonly string[]): Form {
  return { hint: listOf(choices.map(quote), "or"), accepts: (answer) => choices.includes(answer) };
}

export function splitList(answer: string): string[] {
  return answer.split(",").flatMap((item) => item.trim() || []);
}

const ABOUT_AUTHENTICATION = /auth(?!or(?!i[sz]))|secur|credential|api[_-]?key|bearer/i;

/** All that a migration asks of its user, and tells them. */
export class Interview {
  readonly questions: Question[] = [];
  readonly homeless: JsonPath[] = [];
  readonly warnings = new Set<string>();
  readonly #answers: ReadonlyMap<string, string>;
  readonly #asked = new Set<string>();

  constructor(answers: ReadonlyMap<string, string>) {
    this.#answers = answers;
  }

  /** With no answer the migration still goes on, so that one run finds every question. */
  ask(topic: JsonPath, wanted: string, form: Form): string | undefined {
    const name = dotted(topic);
    const answer = this.#answers.get(name)?.trim();
    if (answer !== undefined && !form.accepts(answer)) {
      throw new UserError(`${quote(answer)} is no answer to ${name}. Give ${form.hint}.`);
    }
    if (answer === undefined && !this.#asked.has(name)) {
      this.questions.push({ name, message: `${wanted} Give ${form.hint}.` });
    }
    this.#asked.add(name);
    return answer;
  }

  /** Notes a key that is removed. One that may say how to authenticate goes only with the user's consent. */
  drop(path: JsonPath, value: JsonValue | undefined): void {
    this.homeless.push(path);
    if (isEmpty(value) || !(path.some(isAboutAuthentication) || mentionsAuthentication(value))) return;
    const wanted =
      `${quote(dotted(path))} has no place in 1.0, and may say how to authenticate. ` +
      'Move what matters to "securitySchemes" and "securityRequirements" by hand, or let it go.';
    this.ask(path, wanted, oneOf(["drop"]));
  }

  rejectUnaskedAnswers(): void {
    const unknown = [...this.#answers.keys()].find((name) => !this.#asked.has(name));
    if (unknown === undefined) return;
    const known = this.#asked.size > 0 ? `It asks for ${listOf([...this.#asked])}.` : "It asks for nothing.";
    throw new UserError(`The migration of this card has no question named ${quote(unknown)}. ${known}`);
  }
}

/** A path as one word that a shell takes unquoted. */
export function dotted(path: JsonPath): string {
  const escaped = (character: string): string => `%${character.codePointAt(0)?.toString(16)}`;
  return printable(path.join(".")).replace(/[^\p{L}\p{N}_.-]/gu, escaped);
}

export function isEmpty(value: JsonValue | undefined): boolean {
  if (typeof value === "string") return value.trim() === "";
  return value === undefined || value === null || (typeof value === "object" && Object.keys(value).length === 0);
}

function isAboutAuthentication(key: string | number): boolean {
  return ABOUT_AUTHENTICATION.test(String(key));
}

function mentionsAuthentication(value: JsonValue | undefined): boolean {
  if (Array.isArray(value)) return value.some(mentionsAuthentication);
  if (!isObject(value)) return false;
  return Object.entries(value).some(([key, item]) => isAboutAuthentication(key) || mentionsAuthentication(item));
}
