class OutOfBudget extends Error {}

const STEPS_FOR_ANY_INPUT = 2000;
const STEPS_PER_CHARACTER = 2;
/** Bounds memory too. Only versions of over 75 KB each would earn more, and the registry takes 10 KB. */
const MOST_STEPS = 300_000;
const OUT_OF_BUDGET = new OutOfBudget();

/** Holds work that could outgrow its input to a number of steps in proportion to that input. */
export class Budget {
  #left: number;

  constructor(input: unknown) {
    this.#left = Math.min(MOST_STEPS, STEPS_FOR_ANY_INPUT + STEPS_PER_CHARACTER * JSON.stringify(input).length);
  }

  /** Pays for work to come, or abandons the nearest `attempt`. */
  spend(steps: number): void {
    this.charge(steps);
    if (this.#left < 0) abandon();
  }

  /** Pays for work that is already done, and whose result is worth keeping. */
  charge(steps: number): void {
    this.#left -= steps;
  }
}

export function abandon(): never {
  throw OUT_OF_BUDGET;
}

/** The result of `work`, or undefined when it was abandoned. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof OutOfBudget) return undefined;
    throw error;
  }
}
