import type { JSX } from "preact";
import { text } from "#messages/ui";
import { download } from "../platform/download";

/** A saved picture has no stylesheet, so it must carry these itself. */
// biome-ignore format: one list
const STYLES = [
  "fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray",
  "stroke-linecap", "stroke-linejoin", "opacity", "paint-order", "font-family", "font-size",
  "font-weight", "text-anchor", "visibility",
];
const MARGIN = 12;
const PNG_SCALE = 2;
/** Browsers give up on a larger canvas. */
const PNG_SIDE_MAX = 16_000;

interface SaveImageProps {
  name: string;
  svg(): SVGSVGElement | null | undefined;
}

/** Sits in the corner of the nearest `.picture`. */
export function SaveImage({ name, svg }: SaveImageProps): JSX.Element {
  const save = async (format: "svg" | "png"): Promise<void> => {
    const source = svg();
    if (!source) return;
    const vector = standalone(source);
    const fileName = `riprova-${name.toLowerCase().replace(/[^\p{L}\d]+/gu, "-")}.${format}`;
    download(fileName, format === "svg" ? vector : await rasterise(vector));
  };
  return (
    <div class="save-image">
      {(["svg", "png"] as const).map((format) => (
        <button
          key={format}
          type="button"
          class="button small"
          aria-label={text().saveAs({ format: format.toUpperCase(), name })}
          onClick={() => save(format)}
        >
          {format.toUpperCase()}
        </button>
      ))}
    </div>
  );
}

function standalone(source: SVGSVGElement): Blob {
  const copy = source.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll<SVGElement>("*");
  source.querySelectorAll("*").forEach((element, index) => {
    const computed = getComputedStyle(element);
    for (const name of STYLES)
      copies[index]?.style.setProperty(name, computed.getPropertyValue(name));
  });
  frame(copy, source);
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

/** Gives the copy a margin, a background, and room for the key that the page keeps out of sight. */
function frame(copy: SVGSVGElement, source: SVGSVGElement): void {
  const key = source.querySelector<SVGGElement>(".saved-key")?.getBBox() ?? new DOMRect();
  const box = {
    x: -MARGIN,
    y: -MARGIN,
    width: Math.ceil(Math.max(source.width.baseVal.value, key.x + key.width)) + 2 * MARGIN,
    height: Math.ceil(Math.max(source.height.baseVal.value, key.y + key.height)) + 2 * MARGIN,
  };
  // A shape, because many programs ignore a CSS background.
  const background = document.createElementNS(copy.namespaceURI, "rect");
  for (const [name, value] of Object.entries(box)) background.setAttribute(name, String(value));
  background.setAttribute("fill", getComputedStyle(source).getPropertyValue("--card"));
  copy.prepend(background);
  copy.setAttribute("viewBox", Object.values(box).join(" "));
  copy.setAttribute("width", String(box.width));
  copy.setAttribute("height", String(box.height));
}

async function rasterise(vector: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(vector);
  await image.decode();
  const scale = Math.min(PNG_SCALE, PNG_SIDE_MAX / image.height);
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
