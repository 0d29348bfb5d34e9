/** Plays the pictures that the contest's own program drew. */
import { type Shape, shape } from "../../../../lib/draw.ts";
import { pictureAt } from "../../replay/pictures.ts";
import type { Pictured } from "../../replay/showing.ts";
import { fill, pageData } from "../dom.ts";
import { figure } from "../format.ts";
import { player } from "./player.ts";
import type { Recording } from "./recording.ts";

/** The SVG of a page that holds nothing else, which is what most `vis` programs write. */
function loneSvg(html: string): SVGSVGElement | undefined {
  // The page's policy would report each handler as it is parsed, and a picture may have thousands.
  const { children } = new DOMParser().parseFromString(html.replace(/\son\w+="[^"]*"/g, ""), "text/html").body;
  const [svg] = children;
  return children.length === 1 && svg instanceof SVGSVGElement && !svg.querySelector("foreignObject") ? svg : undefined;
}

/** A node as a shape, without anything that runs or leads elsewhere. */
function shapeOf(node: Node): Shape | string | undefined {
  if (node instanceof Text) return node.data.trim() && node.data;
  if (!(node instanceof SVGElement) || node instanceof SVGScriptElement) return undefined;
  const attributes = Array.from(node.attributes, ({ localName, value }) => [localName, value])
    .filter(([name]) => /^(?!on)[a-z][\w-]*$/i.test(name));
  const tag = node instanceof SVGAElement ? "g" : node.localName;
  return shape(tag, Object.fromEntries(attributes), Array.from(node.childNodes, shapeOf));
}

/** A picture as a shape that scales to the stage. */
function scalable(html: string): Shape | string {
  const svg = loneSvg(html);
  if (!svg) return "";
  const { tag, attributes, children } = shapeOf(svg) as Shape;
  const viewBox = `0 0 ${parseFloat(`${attributes.width}`) || 800} ${parseFloat(`${attributes.height}`) || 800}`;
  return shape(tag, { viewBox, ...attributes }, children);
}

function legendOf({ pictures: { frames }, unit, pad }: Pictured): string {
  const copy = "To use the contest's web visualiser, copy the two texts.";
  if (frames.length === 0) return copy;
  if (frames.length === 1) return `The contest's own program drew only the whole answer; see --pad. ${copy}`;
  const steps = frames.at(-1)!.step;
  const filled = pad === undefined ? "" : ` and "${pad}" for the rest`;
  const drawn = `Drawn and scored by the contest's own program, from the answer up to each ${unit}${filled}.`;
  if (frames.length >= steps) return drawn;
  return `${drawn} The page has ${figure(frames.length)} of ${figure(steps + 1)} steps; see --frames and --step.`;
}

function fromVis(showing: Pictured): Recording {
  const { pictures, ruling, unit, scripted } = showing;
  const { frames } = pictures;
  const indexOf = (step: number): number => frames.findIndex((frame) => frame.step === step);
  const isPage = frames.length > 0 && (scripted || !loneSvg(pictureAt(pictures, frames.length - 1)));
  let latest: { step: number; picture: Shape | string } | undefined;
  return {
    showing,
    unit: unit[0].toUpperCase() + unit.slice(1),
    length: frames.at(-1)?.step ?? 0,
    stops: frames.length > 0 ? frames.map(({ step }) => step) : undefined,
    medium: isPage ? "page" : "svg",
    legend: legendOf(showing),
    curve: frames.flatMap(({ step, score }) => score === undefined ? [] : { step, score }),
    score: ruling.score,
    fault: ruling.verdict === "AC"
      ? undefined
      : { title: ruling.verdict, message: ruling.message ?? "", marked: false },
    scoreAt: (step) => frames[indexOf(step)]?.score ?? NaN,
    describe: (step) => frames[indexOf(step)],
    draw(step): Shape | string {
      if (frames.length === 0) return "No picture";
      if (latest?.step !== step) {
        const html = pictureAt(pictures, indexOf(step));
        latest = { step, picture: isPage ? html : scalable(html) };
      }
      return latest.picture;
    },
  };
}

/** Fills a page that holds the pictures of one answer. */
export async function start(): Promise<void> {
  const showing = await pageData<Pictured>();
  const recording = fromVis(showing);
  fill(document.body, player([recording], { step: showing.step ?? recording.length }));
}
