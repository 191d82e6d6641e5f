let ruler: CanvasRenderingContext2D | undefined;

/** In pixels, at the size and weight that sequence.css gives a label. Fonts differ too much to guess. */
export function textWidth(words: string): number {
  if (!ruler) {
    ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    ruler.font = `600 13px ${getComputedStyle(document.body).fontFamily}`;
  }
  return ruler.measureText(words).width;
}
