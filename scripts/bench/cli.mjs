import { card, many, toolList } from "./inputs.mjs";
import { CLI, ms, node, peakMegabytes, race, ratio } from "./measure.mjs";

const check = (folder) => () => node(folder, [CLI, "check"]);

export async function* againstAjv({ repository, ajv, rounds }) {
  const works = [
    ["CLI, one card", "agent-card.json", 1, card, "0.33 ×"],
    ["CLI, 1,000 cards", "agent-card.json", 1000, card, "0.5 ×"],
    ["CLI, 1,000 tool lists of 16 tools", "toolspec.json", 1000, toolList, "1 ×, then 0.5 ×"],
  ];
  for (const [work, name, count, make, target] of works) {
    const folder = repository(many(count, name, make));
    const [ours, theirs] = await race(rounds, check(folder), () => ajv(name, folder));
    yield [work, `${ms(ours)}; ajv-cli ${ms(theirs)}`, ratio(ours, theirs), target];
  }
}

export async function* scale({ repository, rounds }) {
  for (const [noun, name, make] of [
    ["cards", "agent-card.json", card],
    ["tool lists", "toolspec.json", toolList],
  ]) {
    const [small, large] = [1000, 10_000].map((count) => repository(many(count, name, make)));
    const [few, lots] = await race(3, check(small), check(large));
    const memory = `${Math.round(await peakMegabytes(large, [CLI, "check"]))} MB`;
    yield [
      `CLI, 10,000 ${noun}`,
      `${ms(lots)}; 1,000 take ${ms(few)}`,
      `${ratio(lots, few)}, ${memory}`,
      "12 ×, 300 MB",
    ];
  }

  const specs = many(10, "agent-card.json", card);
  const others = Array.from({ length: 100_000 }, (_, n) => [
    `src/${n % 50}/${n % 2000}/${n}.${n % 10 ? "ts" : "json"}`,
    "{}",
  ]);
  const [small, large] = [specs, { ...specs, ...Object.fromEntries(others) }].map(repository);
  const [alone, among] = await race(rounds, check(small), check(large));
  yield ["CLI, 10 cards among 100,000 files", `${ms(among)}; alone ${ms(alone)}`, `+${ms(among - alone)}`, "+200 ms"];
}
