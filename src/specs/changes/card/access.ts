import type { JsonPath } from "../../../json/value.js";
import type { Card, Skill } from "../../a2a/card.js";
import type { Requirement, Scheme } from "../../a2a/security.js";
import { clip } from "../../common/words.js";
import type { Budget } from "../budget.js";
import { sortedUnion, uniqueBy } from "../collections.js";
import { detailDifferences } from "../details.js";
import type { Difference } from "../difference.js";
import { credentialsOf, FLOW_DETAILS, isNamedOnly, SCHEME_DETAILS, satisfies, type Way } from "./credential.js";

type Indexed = Card & { byName: Map<string, Scheme> };

/** Compares the ways into two cards by what a caller must do, whatever their schemes are called. */
export class Access {
  readonly #before: Indexed;
  readonly #after: Indexed;
  readonly #budget: Budget;

  constructor(before: Card, after: Card, budget: Budget) {
    [this.#before, this.#after] = [indexed(before), indexed(after)];
    this.#budget = budget;
  }

  ofCard(): Difference[] {
    const required = this.#compare(this.#before.requirements, this.#after.requirements, []);
    const details = this.#after.schemes.flatMap((scheme) =>
      schemeDetails(this.#before.byName.get(scheme.name), scheme),
    );
    return [...required, ...(required.length > 0 ? [] : this.#compareUnrequired()), ...details];
  }

  /** A skill with no requirements of its own follows the card's, and a change to those is told once. */
  ofSkill(before: Skill, after: Skill): Difference[] {
    if (before.requirements.length === 0 && after.requirements.length === 0) return [];
    const effective = (skill: Skill, card: Card): Requirement[] =>
      (skill.requirements.length > 0 ? skill : card).requirements;
    return this.#compare(effective(before, this.#before), effective(after, this.#after), after.path);
  }

  #compare(before: Requirement[], after: Requirement[], owner: JsonPath): Difference[] {
    const [old, now] = [this.#ways(before, this.#before), this.#ways(after, this.#after)];
    const path = after[0]?.path.slice(0, -1) ?? owner;
    if (isOpen(old)) return isOpen(now) ? [] : [{ kind: "access-required", ways: now, path }];
    if (isOpen(now)) return [{ kind: "access-opened", ways: old, path }];
    const lost = this.#refused(old, now);
    if (lost.length > 0) return [{ kind: "access-lost", ways: lost, left: now, path }];
    const gained = this.#refused(now, old);
    return gained.length > 0 ? [{ kind: "access-added", ways: gained, path }] : [];
  }

  /** Many cards declare schemes and require none. No caller is bound by those, but a reviewer should see them go. */
  #compareUnrequired(): Difference[] {
    const declared = (schemes: Scheme[]): Way[] =>
      schemes.flatMap((scheme) => credentialsOf(scheme, []).map((credential) => [credential]));
    const unmatched = (card: Card, other: Card): Way[] => {
      const requirements = [card, ...card.skills].flatMap((owner) => (isOptional(owner) ? [] : owner.requirements));
      const required = new Set(requirements.flatMap(({ schemes }) => schemes.map(({ name }) => name)));
      return this.#refused(declared(card.schemes.filter(({ name }) => !required.has(name))), declared(other.schemes));
    };
    const path = ["securitySchemes"];
    return [
      { kind: "scheme-removed" as const, ways: unmatched(this.#before, this.#after), path },
      { kind: "scheme-added" as const, ways: unmatched(this.#after, this.#before), path },
    ].filter(({ ways }) => ways.length > 0);
  }

  #ways(requirements: Requirement[], { byName }: Indexed): Way[] {
    this.#budget.spend(requirements.length);
    const ways = requirements.flatMap((requirement) =>
      requirement.schemes.reduce<Way[]>(
        (partial, { name, path, scopes }) => {
          const scheme = byName.get(name) ?? { name, path, fields: {}, flows: [] };
          this.#budget.spend(scheme.flows.length + scopes.length);
          const choices = credentialsOf(scheme, sortedUnion(scopes));
          const longer = (way: Way): Way[] => choices.map((choice) => this.#paidFor([...way, choice]));
          return partial.flatMap(longer);
        },
        [[]],
      ),
    );
    return requirements.length > 0 ? uniqueBy(ways, (way) => JSON.stringify(way)) : [[]];
  }

  #refused(held: Way[], asked: Way[]): Way[] {
    return held.filter((way) => !asked.some((other) => satisfies(this.#paidFor(way, other.length), other)));
  }

  #paidFor(way: Way, times = 1): Way {
    this.#budget.spend((times * JSON.stringify(way).length) / 32);
    return way;
  }
}

function indexed(card: Card): Indexed {
  return { ...card, byName: new Map(card.schemes.map((scheme) => [scheme.name, scheme])) };
}

function isOpen(ways: Way[]): boolean {
  return ways.some((way) => way.length === 0);
}

function isOptional({ requirements }: Card | Skill): boolean {
  return requirements.some(({ schemes }) => schemes.length === 0);
}

/** What a scheme says besides what a caller must do: its description, its token format, the scopes on offer. */
function schemeDetails(before: Scheme | undefined, after: Scheme): Difference[] {
  if (!before || before.kind !== after.kind || isNamedOnly(before) || isNamedOnly(after)) return [];
  const oldFlows = new Map(before.flows.map(({ name, fields }) => [name, fields]));
  const prefix = `securitySchemes.${clip(after.name, 40)}.`;
  const compared = [...SCHEME_DETAILS, ...FLOW_DETAILS, "type", "flows", "pkceRequired"];
  return [
    ...detailDifferences(before.fields, after.fields, { path: after.path, prefix, compared }),
    ...after.flows
      .filter(({ name }) => oldFlows.has(name))
      .flatMap(({ name, fields, path }) => detailDifferences(oldFlows.get(name), fields, { path, prefix, compared })),
  ];
}
