// The layered keyboard model: what a key does when no widget has used it.
import type { Rect } from '../cells/buffer.ts';
import { descendantsOf, type HostNode, lineageOf, paneOf } from './nodes.ts';

const DIRECTIONS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const lastItem = new WeakMap<HostNode, HostNode>();

export function navigate(key: string, node: HostNode, layer: HostNode): boolean {
  const pane = paneOf(node);
  const isPane = node.behaviour.focus === 'pane';
  const direction = DIRECTIONS[key];

  if (direction) {
    const peers = isPane ? panesOf(layer) : itemsOf(pane ?? layer).filter((item) => paneOf(item) === pane);
    const isVertical = direction[1] !== 0;
    // Long text scrolls before the focus moves on.
    if (isVertical && isPane && itemsOf(node).length === 0 && scroll(node, direction[1])) return true;
    const next =
      nearest(node, peers, direction) ?? (isPane || pane ? undefined : nearest(node, panesOf(layer), direction));
    return focus(next) || (isVertical && scroll(node, direction[1])) || true;
  }
  if (key === 'Tab' || key === 'Shift+Tab') {
    const stops = descendantsOf(layer, (other) => other.behaviour.focus === 'item' || other === node);
    return focus(stops.at((stops.indexOf(node) + (key === 'Tab' ? 1 : -1)) % stops.length));
  }
  if (key === 'PageDown' || key === 'PageUp') {
    const lines = Math.max(1, ((pane ?? layer).visible?.height ?? 0) - 8);
    return scroll(node, key === 'PageDown' ? lines : -lines, layer);
  }
  if (key === 'Enter' || key === ' ') {
    if (!isPane) {
      node.behaviour.onActivate?.();
      return node.behaviour.onActivate !== undefined;
    }
    const items = itemsOf(node);
    return focus(
      items.find((item) => item === lastItem.get(node)) ?? items.find((item) => item.behaviour.autoFocus) ?? items[0],
    );
  }
  if ((key === 'Escape' || key === 'Backspace') && pane) {
    lastItem.set(pane, node);
    return focus(pane);
  }
  return false;
}

/** Scrolls the innermost thing around a node that can still move that way, or else the first one inside `within`. */
export function scroll(node: HostNode, lines: number, within?: HostNode): boolean {
  const inside = within ? descendantsOf(within, (other) => other.style.scroll) : [];
  for (const box of [...lineageOf(node), ...inside]) {
    const last = box.children.at(-1)?.rect;
    if (!box.style.scroll || !box.rect || !last) continue;
    const hidden =
      last.y + last.height + (box.style.border ? 1 : 0) + (box.style.padY ?? 0) - (box.rect.y + box.rect.height);
    const shift = Math.max(-box.offset, Math.min(lines, Math.max(0, hidden)));
    box.offset += shift;
    if (shift !== 0) return true;
  }
  return false;
}

export function focus(node: HostNode | undefined): boolean {
  node?.element.focus({ preventScroll: true });
  return node !== undefined;
}

function panesOf(node: HostNode): HostNode[] {
  return descendantsOf(node, (other) => other.behaviour.focus === 'pane');
}

function itemsOf(node: HostNode): HostNode[] {
  return descendantsOf(node, (other) => other.behaviour.focus === 'item');
}

/** The closest node that lies wholly in a direction. Sideways, it must also share a line. */
function nearest(from: HostNode, nodes: readonly HostNode[], [dx, dy]: [number, number]): HostNode | undefined {
  const origin = from.rect;
  let best: { node: HostNode; distance: number } | undefined;
  for (const node of nodes) {
    if (!origin || !node.rect || node === from) continue;
    const [across, down] = [gap(origin, node.rect, 'x'), gap(origin, node.rect, 'y')];
    const [ahead, aside] = dx === 0 ? [down * dy, Math.abs(across)] : [across * dx, Math.abs(down)];
    if (ahead <= 0 || (dx !== 0 && aside > 0)) continue;
    const distance = ahead + aside / 100;
    if (!best || distance < best.distance) best = { node, distance };
  }
  return best?.node;
}

/** Cells from `a` to `b` along an axis: negative when `b` comes first, and zero when they overlap. */
function gap(a: Rect, b: Rect, axis: 'x' | 'y'): number {
  const size = axis === 'x' ? 'width' : 'height';
  if (b[axis] >= a[axis] + a[size]) return b[axis] - a[axis] - a[size] + 1;
  return a[axis] >= b[axis] + b[size] ? b[axis] + b[size] - a[axis] - 1 : 0;
}
