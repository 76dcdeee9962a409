import { BlockList, isIP } from "node:net";
import { Agent, type Dispatcher, Pool, ProxyAgent } from "undici";
import { isLoopback, parseHttpUrl, showUrl } from "./address.js";
import { HttpError } from "./http-error.js";

/** It keeps connections for the next request, but an idle one does not hold the process open. */
const direct = new Agent();

/** undici's EnvHttpProxyAgent would do, but it prints a warning, and sends loopback to the proxy. */
export function dispatcherFor(url: URL, signal: AbortSignal): Dispatcher {
  const proxy = proxyFor(url, process.env);
  if (!proxy) return direct;

  class Tunnels extends Pool {
    // Left alone, undici redials for ever when a proxy hangs up, and goes on waiting after the request is aborted.
    override connect(options: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> {
      return super.connect({ ...options, signal }).catch(() => {
        const route = `${showUrl(url)} through the proxy at ${proxy?.origin}`;
        throw new HttpError(`Could not reach ${route}. Check the proxy variables and NO_PROXY.`, { transient: true });
      });
    }
  }
  return new ProxyAgent({ uri: proxy.href, clientFactory: (origin, options) => new Tunnels(origin, options) });
}

/** As in the toolkit that talks to GitHub, each scheme has its own variable, and lower case wins. */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv): URL | undefined {
  const name = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const setting = env[name.toLowerCase()] || env[name];
  const exemptions = (env.no_proxy || env.NO_PROXY || "").toLowerCase().split(/[\s,]+/);
  if (!setting || isLoopback(url) || exemptions.some((entry) => exempts(entry, url))) return undefined;
  const proxy = parseHttpUrl(setting.includes("://") ? setting : `http://${setting}`);
  if (!proxy) throw new HttpError(`${name} is not an http or https URL. Correct it, or unset it.`);
  return proxy;
}

/** An entry is "*", a range of addresses, or a host (with its subdomains) and perhaps a port. */
function exempts(entry: string, url: URL): boolean {
  if (entry === "*") return true;
  const address = url.hostname.replace(/^\[|\]$/g, "");
  if (entry.includes("/")) return inRange(address, entry);
  const domain = entry.replace(/^\*?\./, "");
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  const names = [address, url.hostname, `${url.hostname}:${port}`];
  return domain !== "" && names.some((name) => `.${name}`.endsWith(`.${domain}`));
}

function inRange(address: string, range: string): boolean {
  const [, network = "", bits] = /^([^/]+)\/(\d+)$/.exec(range) ?? [];
  const version = isIP(network);
  if (version === 0 || version !== isIP(address) || Number(bits) > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? "ipv4" : "ipv6";
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(address, family);
}
