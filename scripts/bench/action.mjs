import { startFakeGitHub } from "../../test/support/fake-github/index.js";
import { runAction } from "../../test/support/fake-github/run-action.js";
import { createRepository } from "../../test/support/repository.js";
import { card, faultyCard, many } from "./inputs.mjs";
import { ms, race, ratio } from "./measure.mjs";

const edited = (number) => ({ ...card(number), version: "2.0.0" });

/** A pull request that changes `count` cards, and a contender that runs the action on it from a clean slate. */
async function pullRequest(count, change, settings) {
  const repository = createRepository(many(count, "agent-card.json", card));
  repository.commit("topic", many(count, "agent-card.json", change));
  const job = repository.checkout("pull_request", repository.openPullRequest("topic"));
  const fake = await startFakeGitHub(repository, settings);
  async function run() {
    const { exitCode, stdout } = await runAction(fake, job);
    if (exitCode !== (change === edited ? 0 : 1)) throw new Error(`The action exited with ${exitCode}.\n${stdout}`);
  }
  const close = async () => {
    await fake.close();
    repository.remove();
  };
  return { fake, workspace: job.workspace, prepare: () => fake.reset(repository, settings), run, close };
}

export async function* action({ ajv, rounds }) {
  const one = await pullRequest(1, edited);
  const [ours, theirs] = await race(rounds, one, () => ajv("agent-card.json", one.workspace));
  yield ["Action, one card", `${ms(ours)}; ajv-cli ${ms(theirs)}`, ratio(ours, theirs), "0.9 ×"];
  await one.close();

  const slow = await pullRequest(1, faultyCard, { latency: 150 });
  const [waited] = await race(1, slow);
  yield ["Action, one card with errors, 150 ms a request", ms(waited), `${slow.fake.roundTrips} round trips`, "4"];
  await slow.close();

  const hundred = await pullRequest(100, faultyCard);
  const [time] = await race(3, hundred);
  const requests = hundred.fake.requests.length;
  hundred.fake.clearLog();
  await hundred.run();
  const result = `${requests} requests; a re-run writes ${hundred.fake.writes.length}`;
  yield ["Action, 100 changed cards with errors", ms(time), result, "15; 0"];
  await hundred.close();
}
