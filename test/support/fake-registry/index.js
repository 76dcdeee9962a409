export { startFakeCatalogue } from "./catalogue.js";
export { startFakeRegistry } from "./services-api.js";
