import { flushSync } from 'react-dom';
import { createStore, type StoreApi } from 'zustand/vanilla';
import { addNoise, addScanlines } from '../cells/atmosphere.ts';
import { CellBuffer } from '../cells/buffer.ts';
import type { Node } from '../cells/layout.ts';
import { type Placement, paint } from '../cells/paint.ts';
import { childrenOf, descendantsOf, focusedNode, type HostNode, isTextField, lineageOf, paneOf } from './nodes.ts';

export interface StageState {
  columns: number;
  rows: number;
  /** Reduced motion. */
  isCalm: boolean;
  /** The keyboard's layer: between panes, inside a locked one, or typing. */
  depth: 'panes' | 'locked' | 'typing';
}

const NOISE_PERIOD_MS = 5_000;
/** A table learns its height from one layout and fills it in the next. Nothing needs more. */
const MAX_LAYOUTS = 3;

/** Paints the hidden DOM tree into cells, and writes only the cells that changed. */
export class Stage {
  readonly root: HTMLElement;
  readonly state: StoreApi<StageState>;
  buffer: CellBuffer | undefined;
  private readonly write: (output: string) => void;
  private readonly lastFocus = new WeakMap<HostNode, HostNode>();
  private layers: HostNode[] = [];
  private revealed: HostNode | undefined;
  private offered: HostNode | undefined;
  private isScheduled = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(root: HTMLElement, size: Pick<StageState, 'columns' | 'rows'>, write: (output: string) => void) {
    this.root = root;
    this.write = write;
    this.state = createStore<StageState>(() => ({ ...size, isCalm: false, depth: 'panes' }));
    this.state.subscribe(this.invalidate);
    // Removing or reordering elements runs no effect of ours.
    new MutationObserver(this.invalidate).observe(root, { childList: true, subtree: true });
  }

  /** The layer that gets keys. */
  get top(): HostNode | undefined {
    return this.layers.findLast((layer) => layer.behaviour.layer === 'modal') ?? this.layers[0];
  }

  /** Any number of changes in one task make one painting. */
  readonly invalidate = (): void => {
    if (this.isScheduled) return;
    this.isScheduled = true;
    queueMicrotask(() => {
      try {
        this.repaint();
      } finally {
        this.isScheduled = false;
      }
    });
  };

  offerFocus(node: HostNode): void {
    this.offered = node;
  }

  private repaint(): void {
    let wait = Number.POSITIVE_INFINITY;
    let buffer: CellBuffer;
    for (let pass = 1; ; pass++) {
      this.layers = childrenOf(this.root).sort((a, b) => rank(a) - rank(b));
      const node = this.settleFocus();
      const { columns, rows, isCalm } = this.state.getState();
      buffer = new CellBuffer(columns, rows);
      const frame = { buffer, isCalm, now: performance.now(), repaintIn: (ms: number) => (wait = Math.min(wait, ms)) };
      const isHighlighted = node?.behaviour.focus === 'item' && !node.behaviour.showsOwnFocus;
      const placements = paint(this.layers, frame, { node, lockedPane: paneOf(node), isHighlighted });
      const hasResized = this.place(placements);
      if (pass === MAX_LAYOUTS || !(hasResized || this.reveal(node))) break;
    }
    const { isCalm, depth } = this.state.getState();
    if (depth === 'panes' && this.top === this.layers[0])
      addNoise(buffer, isCalm ? 0 : Math.floor(Date.now() / NOISE_PERIOD_MS));
    addScanlines(buffer);
    const output = buffer.diff(this.buffer);
    this.buffer = buffer;
    if (output) this.write(output);
    clearTimeout(this.timer);
    if (Number.isFinite(wait)) this.timer = setTimeout(this.invalidate, wait);
  }

  /** Keeps the focus in the top layer: where it last was, or else on the first thing that wants it. */
  private settleFocus(): HostNode | undefined {
    const { top } = this;
    if (!top) return undefined;
    for (const layer of this.layers) {
      const isShut = layer !== top && layer.behaviour.layer !== 'notice';
      if (layer.element.inert === isShut) continue;
      layer.element.inert = isShut;
      layer.element.setAttribute('aria-hidden', String(isShut));
    }
    const { offered } = this;
    this.offered = undefined;
    if (offered) {
      const taker = descendantsOf(offered, (item) => item.behaviour.autoFocus)[0] ?? offered;
      this.lastFocus.set(lineageOf(offered).at(-1) as HostNode, taker);
      if (top.element.contains(taker.element)) taker.element.focus({ preventScroll: true });
    }
    let node = focusedNode();
    if (!node || !top.element.contains(node.element)) {
      const last = this.lastFocus.get(top);
      const targets = descendantsOf(top, (candidate) => candidate.behaviour.focus);
      node = last?.element.isConnected
        ? last
        : (targets.find((target) => target.behaviour.autoFocus) ?? targets[0] ?? top);
      node.element.focus({ preventScroll: true });
    }
    if (node !== top) this.lastFocus.set(top, node);
    const depth = isTextField(node.element) ? 'typing' : node.behaviour.focus === 'item' ? 'locked' : 'panes';
    if (depth !== this.state.getState().depth) {
      flushSync(() => this.state.setState({ depth }));
      this.layers = childrenOf(this.root).sort((a, b) => rank(a) - rank(b));
    }
    return node;
  }

  /** Lays each control's element over its cells, so that the browser does the hit testing for mouse and touch. */
  private place(placements: Map<Node, Placement>): boolean {
    const resized: HostNode[] = [];
    for (const [node, { rect, visible }] of placements as Map<HostNode, Placement>) {
      const { focus, onActivate, onResize } = node.behaviour;
      if (onResize && (node.rect?.width !== rect.width || node.rect.height !== rect.height)) resized.push(node);
      const old = node.visible;
      Object.assign(node, { rect, visible });
      const hasMoved =
        old?.x !== visible.x || old.y !== visible.y || old.width !== visible.width || old.height !== visible.height;
      if (hasMoved && (focus === 'item' || onActivate)) {
        node.element.style.cssText = `--x:${visible.x};--y:${visible.y};--w:${visible.width};--h:${visible.height}`;
      }
    }
    if (resized.length === 0) return false;
    flushSync(() => {
      for (const { behaviour, rect } of resized) if (rect) behaviour.onResize?.(rect);
    });
    return true;
  }

  /** Scrolls a newly focused node into view. */
  private reveal(node: HostNode | undefined): boolean {
    if (node === this.revealed || !node?.rect) return false;
    this.revealed = node;
    let { y } = node.rect;
    let hasMoved = false;
    for (const box of lineageOf(node).slice(1)) {
      if (!box.style.scroll || !box.rect) continue;
      const margin = box.style.border ? 2 : 1;
      const above = y - margin - box.rect.y;
      const below = y + node.rect.height + margin - (box.rect.y + box.rect.height);
      const shift = Math.max(-box.offset, above < 0 ? above : Math.min(above, Math.max(0, below)));
      box.offset += shift;
      y -= shift;
      hasMoved ||= shift !== 0;
    }
    return hasMoved;
  }
}

function rank({ behaviour }: HostNode): number {
  return behaviour.layer === 'notice' ? 2 : behaviour.layer === 'modal' ? 1 : 0;
}
