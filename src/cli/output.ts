import type { Report } from "../gate/report.js";
import { type TextOptions, toText } from "../report/text.js";
import { wantsColour } from "./terminal.js";

type Renderer = (report: Report, options: TextOptions) => Promise<string>;

const RENDERERS = {
  text: toText,
  json: async (report, { passed }) => (await import("../report/json.js")).toJson(report, passed),
  markdown: async (report, { passed }) =>
    (await import("../report/markdown/summary.js")).toMarkdown(report, { passed }),
  sarif: async (report) => (await import("../report/sarif.js")).toSarif(report),
} satisfies Record<string, Renderer>;

export type Format = keyof typeof RENDERERS;

export async function printReport(
  report: Report,
  options: TextOptions & { format?: Format },
  stream: NodeJS.WriteStream = process.stdout,
): Promise<void> {
  const render: Renderer = RENDERERS[options.format ?? "text"];
  stream.write(await render(report, { ...options, colour: wantsColour(stream) }));
}
