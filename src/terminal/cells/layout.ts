import type { Color } from '../theme.ts';
import type { Rect } from './buffer.ts';
import type { Surface } from './surface.ts';

export interface Style {
  /** Children go side by side. With `wrap`, those that do not fit start a new line. */
  row?: boolean;
  wrap?: boolean;
  width?: number;
  height?: number;
  /** A share of the room left over along the parent's direction. */
  grow?: number;
  gap?: number;
  padX?: number;
  padY?: number;
  /** Content taller than the box scrolls. */
  scroll?: boolean;
  /** Takes its natural height, in the middle of its parent. */
  centered?: boolean;
  background?: Color;
  border?: Border;
  /** Dims whatever is painted beneath. */
  veil?: boolean;
}

export interface Border {
  title?: string;
  /** Set into the top edge at the right, and into the bottom edge. */
  note?: string;
  footer?: string;
  isDouble?: boolean;
}

export interface Content {
  width?: number;
  height?(width: number): number;
  draw(surface: Surface): void;
}

/** The painter's tree. It knows nothing of React or the DOM. */
export interface Node {
  style: Style;
  content?: Content;
  children: Node[];
  /** How many lines a scrolling box has moved. */
  offset: number;
}

export interface Part {
  basis: number;
  grow?: number;
  /** May get less than its basis when there is not room for all. */
  shrinks?: boolean;
}

/** Shares out whole cells. Spare room goes to parts that grow, and a shortfall is taken from the largest that shrink. */
export function split(total: number, parts: readonly Part[]): number[] {
  const sizes = parts.map((part) => part.basis);
  let free = total - sum(sizes);
  let weight = sum(parts.map((part) => part.grow ?? 0));
  for (const [index, { grow }] of parts.entries()) {
    if (!grow || free <= 0) continue;
    const extra = Math.round((free * grow) / weight);
    sizes[index] = (sizes[index] as number) + extra;
    free -= extra;
    weight -= grow;
  }
  const shrinkable = [...parts.keys()]
    .filter((index) => parts[index]?.shrinks)
    .sort((a, b) => (sizes[a] as number) - (sizes[b] as number));
  let room = Math.max(0, sum(shrinkable.map((index) => sizes[index] as number)) + Math.min(0, free));
  for (const [rank, index] of shrinkable.entries()) {
    sizes[index] = Math.min(sizes[index] as number, Math.floor(room / (shrinkable.length - rank)));
    room -= sizes[index];
  }
  return sizes;
}

export function innerOf({ border, padX = 0, padY = 0 }: Style, rect: Rect): Rect {
  const [x, y] = border ? [padX + 1, padY + 1] : [padX, padY];
  return {
    x: rect.x + x,
    y: rect.y + y,
    width: Math.max(0, rect.width - 2 * x),
    height: Math.max(0, rect.height - 2 * y),
  };
}

/** Measures and places nodes. It remembers heights, so it lasts for one painting. */
export class Layout {
  private readonly heights = new Map<Node, { width: number; height: number }>();

  heightOf(node: Node, width: number): number {
    if (node.style.height !== undefined) return node.style.height;
    const known = this.heights.get(node);
    if (known?.width === width) return known.height;
    const height = this.contentHeight(node, Math.max(0, width - edges(node.style, 'padX'))) + edges(node.style, 'padY');
    this.heights.set(node, { width, height });
    return height;
  }

  contentHeight(node: Node, width: number): number {
    if (node.content) return node.content.height?.(width) ?? 1;
    if (node.style.row) return sum(this.linesOf(node, width).map((line) => line.height));
    return (
      sum(node.children.map((child) => this.heightOf(child, widthWithin(child, width)))) +
      gaps(node.style, node.children)
    );
  }

  /** The rectangle of each child, in order. */
  place(node: Node, area: Rect): Rect[] {
    const gap = node.style.gap ?? 0;
    if (node.style.row) {
      let top = area.y;
      return this.linesOf(node, area.width).flatMap((line) => {
        const height = node.style.wrap ? line.height : area.height;
        let left = area.x;
        top += height;
        return line.widths.map((width) => {
          left += width + gap;
          return { x: left - width - gap, y: top - height, width, height };
        });
      });
    }
    const heights = split(
      area.height - gaps(node.style, node.children),
      node.children.map((child) => ({
        basis: this.heightOf(child, widthWithin(child, area.width)),
        grow: child.style.grow,
        shrinks: Boolean(child.style.grow || child.style.scroll || child.style.centered),
      })),
    );
    let top = area.y;
    return node.children.map((child, index) => {
      const [width, height] = [widthWithin(child, area.width), heights[index] as number];
      const x = child.style.centered ? area.x + ((area.width - width) >> 1) : area.x;
      const y =
        child.style.centered && node.children.length === 1 ? area.y + Math.floor((area.height - height) * 0.4) : top;
      top += height + gap;
      return { x, y, width, height };
    });
  }

  private linesOf({ style, children }: Node, width: number): { widths: number[]; height: number }[] {
    const lines: { child: Node; basis: number }[][] = [];
    let used = 0;
    for (const child of children) {
      const basis = Math.min(width, child.style.grow && !style.wrap ? (child.style.width ?? 0) : naturalWidth(child));
      if (lines.length === 0 || (style.wrap && used + basis > width)) {
        lines.push([]);
        used = 0;
      }
      lines.at(-1)?.push({ child, basis });
      used += basis + (style.gap ?? 0);
    }
    return lines.map((line) => {
      const parts = line.map(({ child, basis }) => ({
        basis,
        grow: child.style.grow,
        shrinks: child.style.width === undefined,
      }));
      const widths = split(width - gaps(style, line), parts);
      return {
        widths,
        height: Math.max(...line.map(({ child }, index) => this.heightOf(child, widths[index] as number))),
      };
    });
  }
}

function naturalWidth({ style, content, children }: Node): number {
  if (style.width !== undefined) return style.width;
  const widths = children.map(naturalWidth);
  return (
    (content?.width ?? (style.row ? sum(widths) + gaps(style, children) : Math.max(0, ...widths))) +
    edges(style, 'padX')
  );
}

function widthWithin(child: Node, width: number): number {
  return Math.min(width, child.style.width ?? width);
}

function edges(style: Style, padding: 'padX' | 'padY'): number {
  return 2 * ((style[padding] ?? 0) + (style.border ? 1 : 0));
}

function gaps(style: Style, children: readonly unknown[]): number {
  return (style.gap ?? 0) * Math.max(0, children.length - 1);
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
