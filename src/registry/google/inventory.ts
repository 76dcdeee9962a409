import type { Registration, Withheld } from "../../gate/registration.js";
import { quote } from "../../specs/common/words.js";
import type { Run } from "../destination.js";
import { type Mark, markedPath } from "./mark.js";
import type { ListedService } from "./service.js";

export type OwnService = ListedService & { mark: Mark };

/** The registry's services beside the repository's specs, indexed for planning. */
export class Inventory {
  readonly run: Run;
  /** As a mark holds it. */
  readonly repository: string;
  readonly own: OwnService[];
  readonly byId: Map<string, ListedService>;
  readonly byUrl: Map<string, ListedService>;
  readonly #byPath = new Map<string, OwnService[]>();
  readonly #specs: Map<string, Registration>;
  readonly #withheld: Map<string, Withheld>;

  constructor(services: readonly ListedService[], run: Run) {
    this.run = run;
    this.repository = run.source.repository.toLowerCase();
    this.own = services.filter((service) => this.owns(service));
    this.byId = new Map(services.map((service) => [service.id, service]));
    this.byUrl = new Map(services.flatMap((service) => service.urls.map((url) => [url, service])));
    for (const service of this.own) {
      this.#byPath.set(service.mark.path, [...(this.#byPath.get(service.mark.path) ?? []), service]);
    }
    this.#specs = new Map(run.registrations.flatMap((spec) => pathsOf(spec).map((path) => [markedPath(path), spec])));
    this.#withheld = new Map(run.withheld.map((spec) => [markedPath(spec.path), spec]));
  }

  owns(service: ListedService): service is OwnService {
    return typeof service.mark === "object" && service.mark.repository === this.repository;
  }

  /** Our services that were registered from these files. */
  from(paths: readonly string[]): OwnService[] {
    return paths.flatMap((path) => this.#byPath.get(markedPath(path)) ?? []);
  }

  holdersOf(urls: readonly string[]): ListedService[] {
    return [...new Set(urls.flatMap((url) => this.byUrl.get(url) ?? []))];
  }

  /** The spec of this run that lies where the service was registered from. */
  specAt({ mark }: OwnService): Registration | undefined {
    return this.#specs.get(mark.path);
  }

  isWithheld({ mark }: OwnService): boolean {
    return this.#withheld.has(mark.path);
  }

  /** Whether the service's file still exists although this run does not cover it: another workflow may. */
  isElsewhere(service: OwnService): boolean {
    const { path } = service.mark;
    return !this.specAt(service) && (this.run.isInTree?.(path) ?? this.run.isTracked(path));
  }

  /** Names a service and its owner, for a message. */
  introduce(service: ListedService): string {
    const { id, mark } = service;
    if (!mark) return `service ${quote(id)}, which specgate did not create`;
    if (mark === "newer") return `service ${quote(id)}, which a newer release of specgate manages`;
    const origin = this.owns(service) ? quote(mark.path) : `the repository ${quote(mark.repository)}`;
    return `service ${quote(id)}, registered from ${origin}`;
  }
}

export function pathsOf({ path, copies }: Registration): string[] {
  return [path, ...copies];
}
