import { onTestFinished } from "vitest";
import { startFakeCatalogue } from "./catalogue.js";
import { startFakeRegistry } from "./services-api.js";

/** No other text of a test holds it, so finding it anywhere is a leak. */
const token = "registry-pass-4711";

/** Waits for a server to start, and closes it when the test ends. */
export async function forTest(starting) {
  const server = await starting;
  onTestFinished(() => server.close());
  return server;
}

/** The fake Agent Registry, with the `inputs` and `flags` that name it, and `ids()` for what it holds. */
export async function googleForTest(options) {
  const fake = await forTest(startFakeRegistry({ token, ...options }));
  return {
    ...fake,
    inputs: { "registry-project": fake.project, "registry-url": fake.url, "registry-token": token },
    flags: ["--project", fake.project, "--url", fake.url],
    ids: () => Object.keys(fake.services()),
  };
}

/** The same for the plain catalogue. */
export async function catalogueForTest() {
  const fake = await forTest(startFakeCatalogue({ token }));
  return {
    ...fake,
    inputs: { "registry-url": fake.url, "registry-token": token },
    flags: ["--url", fake.url],
    ids: () => [...fake.entries.keys()].sort(),
  };
}
