import { onTestFinished } from "vitest";
import { startFakeGitHub } from "../support/fake-github/index.js";
import { runAction } from "../support/fake-github/run-action.js";
import { forTest, googleForTest } from "../support/fake-registry/for-test.js";
import { createRepository } from "../support/repository.js";
import { endpoint, namedCard, pretty } from "../support/specs.js";

export const ALPHA = "alpha/agent-card.json";
export const BETA = "beta/agent-card.json";
export const NO_TOKEN = { "registry-token": "" };

export const cardText = (name, fields?) => pretty(namedCard(name, fields));
export const cardAt = (name, url) => cardText(name, { supportedInterfaces: [endpoint(url)] });
export const TWO_CARDS = { [ALPHA]: cardText("Alpha"), [BETA]: cardText("Beta") };

/** A repository on a fake GitHub, and a registry that every run is pointed at. */
export async function setUp(files, startRegistry = googleForTest) {
  const repository = createRepository(files);
  onTestFinished(() => repository.remove());
  const [github, registry] = await Promise.all([forTest(startFakeGitHub(repository)), startRegistry()]);

  /** `rows` is the "registered" output in short. `shown` is all that a person could read afterwards. */
  async function run(job, inputs = {}) {
    const result = await runAction(github, job, { inputs: { ...registry.inputs, ...inputs } });
    const registered = JSON.parse(result.outputs.registered ?? "[]");
    const log = result.stdout.replace(/^::add-mask::.*$/m, "") + result.stderr;
    const shown = [log, result.summary, JSON.stringify([result.outputs, github.writes.map(({ body }) => body)])].join();
    return { ...result, registered, rows: registered.map(({ action, id }) => `${action} ${id}`), shown };
  }

  return {
    repository,
    github,
    registry,
    run,
    /** Commits the changes, if any, and runs on the push of main. */
    push(changes?, inputs?) {
      if (changes) repository.commit("main", changes);
      return run(repository.checkout("push"), inputs);
    },
    propose(changes, options?) {
      repository.commit("topic", changes);
      return repository.openPullRequest("topic", options);
    },
  };
}
