import dns from "node:dns";
import { afterEach, describe, expect, test, vi } from "vitest";
import { httpFetch } from "../../src/http/fetch.js";
import { proxyFor } from "../../src/http/proxy.js";
import { serve } from "./serve.js";

describe("choosing a proxy", () => {
  const HTTPS_PROXY = "http://127.0.0.1:3128";

  test.each([
    ["https://a.invalid", "", true],
    ["http://a.invalid", "", false],
    ["https://localhost", "", false],
    ["https://127.8.0.1", "", false],
    ["https://[::1]", "", false],
    ["https://127.0.0.1.invalid", "", true],
    ["https://a.invalid", "*", false],
    ["https://a.invalid", "b.invalid, A.invalid", false],
    ["https://x.a.invalid", "a.invalid", false],
    ["https://x.a.invalid", "*.a.invalid", false],
    ["https://a.invalid", ".a.invalid", false],
    ["https://xa.invalid", "a.invalid", true],
    ["https://a.invalid", "a.invalid:443", false],
    ["https://a.invalid:8443", "a.invalid:443", true],
    ["https://192.0.2.7", "192.0.2.0/24", false],
    ["https://192.0.2.7", "192.0.2.128/25,192.0.2.0/99,x/y", true],
    ["https://[2001:db8::1]", "2001:db8::1", false],
    ["https://[2001:db8::1]", "2001:db8::/32", false],
  ])("%s with NO_PROXY=%s is proxied: %s", (url, NO_PROXY, proxied) => {
    expect(proxyFor(new URL(url), { HTTPS_PROXY, NO_PROXY })?.origin).toBe(proxied ? HTTPS_PROXY : undefined);
  });

  test("the lower-case variable wins, and needs no scheme", () => {
    const env = { HTTPS_PROXY, https_proxy: "127.0.0.1:8080" };
    expect(proxyFor(new URL("https://a.invalid"), env).origin).toBe("http://127.0.0.1:8080");
  });

  test("a proxy of another kind is an error, never a direct connection", () => {
    const env = { HTTPS_PROXY: "socks5://127.0.0.1" };
    expect(() => proxyFor(new URL("https://a.invalid"), env)).toThrow("HTTPS_PROXY is not an http or https URL");
  });
});

describe("through a proxy", () => {
  /** Starts the proxy, and makes any look-up of a name fail before it leaves the process. */
  async function useProxy(onTunnel) {
    const { url, server } = await serve((request, response) => response.end(`${request.headers.host}${request.url}`));
    const lookup = vi.spyOn(dns, "lookup").mockImplementation(() => {
      throw new Error("A name was looked up.");
    });
    const tunnels = [];
    server.on("connect", (request, socket) => {
      tunnels.push([request.url, request.headers["proxy-authorization"]]);
      onTunnel(socket, server);
    });
    for (const name of ["http_proxy", "https_proxy"]) vi.stubEnv(name, url.replace("//", "//me:sesame@"));
    for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
    return { tunnels, lookup };
  }

  afterEach(() => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });

  test("the request goes down a tunnel, with no look-up and no warning", async () => {
    const warn = vi.spyOn(process, "emitWarning");
    const { tunnels, lookup } = await useProxy((socket, server) => {
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      server.emit("connection", socket);
    });
    expect(await (await httpFetch("http://agent.invalid/card")).text()).toBe("agent.invalid/card");
    expect(tunnels).toEqual([["agent.invalid:80", `Basic ${btoa("me:sesame")}`]]);
    expect(lookup).not.toHaveBeenCalled();
    expect(warn).not.toHaveBeenCalled();
  });

  test.each([
    ["wants a login", (socket) => socket.end("HTTP/1.1 407 No\r\n\r\n"), "refused", "the proxy answered 407"],
    ["finds no server", (socket) => socket.end("HTTP/1.1 502 No\r\n\r\n"), "unreachable", "the proxy answered 502"],
    ["hangs up", (socket) => socket.destroy(), "unreachable", "through the proxy at http://127.0.0.1:"],
  ])("a proxy that %s is asked once", async (_, onTunnel, kind, words) => {
    const { tunnels } = await useProxy(onTunnel);
    const message = expect.stringContaining(words);
    await expect(httpFetch("https://agent.invalid")).rejects.toMatchObject({ transient: kind !== "refused", message });
    expect(tunnels).toHaveLength(1);
  });

  test("secrets never travel over plain http", async () => {
    const { tunnels } = await useProxy((socket) => socket.destroy());
    await expect(httpFetch("http://agent.invalid", { secretHeaders: { "x-key": "k" } })).rejects.toThrow("plain http");
    await expect(httpFetch("http://me:sesame@agent.invalid")).rejects.toThrow("plain http");
    expect(tunnels).toEqual([]);
  });
});
