import { SHAPES, type Tone } from "./tones";

/** A custom property of `styles/tokens.css`. */
export type Colour =
  Tone | `${Tone}-ink` | "ink" | "soft" | "line" | "edge" | "well" | "card" | "accent";

interface TextStyle {
  colour?: Colour;
  size?: number;
  bold?: boolean;
  align?: CanvasTextAlign;
  widthMax?: number;
}

const outlines = new Map<Tone, Path2D>();
const tokens = new Map<string, string>();

/** Draws on a canvas with the page's colours, shapes and type. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  #theme = "";

  constructor(context: CanvasRenderingContext2D) {
    this.context = context;
  }

  useTheme(theme: string): void {
    this.#theme = theme;
  }

  colour(name: Colour): string {
    return this.#token(name);
  }

  mark(tone: Tone, x: number, y: number, radius: number, alpha = 1): void {
    const { context } = this;
    const outline = outlines.get(tone) ?? new Path2D(SHAPES[tone]);
    outlines.set(tone, outline);
    context.save();
    context.transform(radius, 0, 0, radius, x, y);
    context.globalAlpha = alpha;
    context.fillStyle = this.colour(tone);
    context.fill(outline);
    context.restore();
  }

  box(
    x: number,
    y: number,
    width: number,
    height: number,
    fill: Colour,
    stroke?: Colour,
    radius = 8,
  ): void {
    const { context } = this;
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    context.fillStyle = this.colour(fill);
    context.fill();
    if (stroke) this.#stroke(stroke, 1.5);
  }

  line(fromX: number, fromY: number, toX: number, toY: number, colour: Colour, width = 1): void {
    this.context.beginPath();
    this.context.moveTo(fromX, fromY);
    this.context.lineTo(toX, toY);
    this.#stroke(colour, width);
  }

  /** Centred on `y`. */
  text(words: string, x: number, y: number, style: TextStyle = {}): void {
    const { context } = this;
    context.font = `${style.bold ? 700 : 400} ${style.size ?? 13}px ${this.#token("sans")}`;
    context.textAlign = style.align ?? "center";
    context.textBaseline = "middle";
    context.fillStyle = this.colour(style.colour ?? "soft");
    context.fillText(words, x, y, style.widthMax);
  }

  #stroke(colour: Colour, width: number): void {
    this.context.strokeStyle = this.colour(colour);
    this.context.lineWidth = width;
    this.context.stroke();
  }

  #token(name: string): string {
    const key = this.#theme + name;
    const value = tokens.get(key) || getComputedStyle(document.body).getPropertyValue(`--${name}`);
    tokens.set(key, value);
    return value;
  }
}
