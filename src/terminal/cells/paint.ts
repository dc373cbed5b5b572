import { GROUND, INK, lift, mix, TRIM } from '../theme.ts';
import { intersect, type Rect } from './buffer.ts';
import { truncate, widthOf } from './glyphs.ts';
import { type Border, innerOf, Layout, type Node } from './layout.ts';
import { type Frame, Surface } from './surface.ts';

export interface Placement {
  rect: Rect;
  /** The part of it that is on the screen. */
  visible: Rect;
}

export interface Focus {
  node: Node | undefined;
  /** The pane that holds the focused node, which is then locked. */
  lockedPane: Node | undefined;
  /** Whether the focused node is painted as a selected row. Panes, inputs and tables show focus in their own way. */
  isHighlighted: boolean;
}

const VEIL = 0.6;

/** Paints layers over each other, and says where every node went. */
export function paint(layers: readonly Node[], frame: Frame, focus: Focus): Map<Node, Placement> {
  const layout = new Layout();
  const placements = new Map<Node, Placement>();
  const screen = { x: 0, y: 0, width: frame.buffer.columns, height: frame.buffer.rows };

  function paintNode(node: Node, rect: Rect, clip: Rect): void {
    const { style } = node;
    const visible = intersect(rect, clip);
    const isFocused = focus.node === node;
    const isShown = visible.width > 0 && visible.height > 0;
    const surface = new Surface(frame, rect, clip);
    const inner = innerOf(style, rect);
    placements.set(node, { rect, visible });
    if (isShown) {
      if (style.veil) surface.tint(dim, dim);
      if (style.background !== undefined) surface.clear(style.background);
      if (style.border) paintBorder(surface, style.border, isFocused, focus.lockedPane === node);
      node.content?.draw(new Surface(frame, inner, visible, isFocused));
    }
    if (node.children.length > 0) {
      const full = style.scroll ? Math.max(inner.height, layout.contentHeight(node, inner.width)) : inner.height;
      node.offset = Math.max(0, Math.min(node.offset, full - inner.height));
      const rects = layout.place(node, { ...inner, y: inner.y - node.offset, height: full });
      const innerClip = intersect(inner, visible);
      for (const [index, child] of node.children.entries()) paintNode(child, rects[index] as Rect, innerClip);
      if (full > inner.height) paintScrollbar(surface, inner.y - rect.y, inner.height, node.offset, full);
    }
    if (isFocused && focus.isHighlighted) surface.tint(lift, () => GROUND.selected);
  }

  for (const layer of layers) paintNode(layer, screen, screen);
  return placements;
}

function dim(color: number): number {
  return mix(color, GROUND.void, VEIL);
}

function paintBorder(surface: Surface, border: Border, isFocused: boolean, isLocked: boolean): void {
  const { width, height } = surface;
  if (width < 2 || height < 2) return;
  const [topLeft, topRight, bottomLeft, bottomRight, across = '', down = ''] =
    isLocked || border.isDouble ? '╔╗╚╝═║' : '┌┐└┘─│';
  const isActive = isFocused || isLocked || border.isDouble;
  const color = isActive ? TRIM.roseDim : TRIM.border;
  surface.text(0, 0, topLeft + across.repeat(width - 2) + topRight, color);
  surface.text(0, height - 1, bottomLeft + across.repeat(width - 2) + bottomRight, color);
  for (let y = 1; y < height - 1; y++) {
    surface.text(0, y, down, color);
    surface.text(width - 1, y, down, color);
  }
  const title = border.title ? truncate(` ${isFocused ? '▸ ' : ''}${border.title} `, width - 2) : '';
  surface.text(1, 0, title, isActive ? INK.bright : INK.rose);
  const note = border.note ? ` ${border.note} ` : '';
  if (widthOf(title) + widthOf(note) <= width - 3) surface.text(width - 1 - widthOf(note), 0, note, INK.text);
  const footer = border.footer ? truncate(` ${border.footer} `, width - 2) : '';
  surface.text(width - 1 - widthOf(footer), height - 1, footer, INK.text);
}

export function paintScrollbar(surface: Surface, top: number, height: number, offset: number, full: number): void {
  const length = Math.max(1, Math.round((height * height) / full));
  const start = Math.round(((height - length) * offset) / (full - height));
  for (let y = 0; y < length; y++) surface.text(surface.width - 1, top + start + y, '┃', INK.rose);
}
