import type { Rect } from '../cells/buffer.ts';
import type { Node } from '../cells/layout.ts';

export interface Behaviour {
  /** Arrows move between panes. Enter locks one, and they then move between its items. */
  focus?: 'pane' | 'item';
  /** Takes the focus when its screen or modal has none. */
  autoFocus?: boolean;
  /** Takes the focus as soon as it appears. A pane passes it on to an item that wants it. */
  grabsFocus?: boolean;
  /** Shows its focus by itself, in place of the selected ground. */
  showsOwnFocus?: boolean;
  /** Gets keys pressed in it or in its children. True means that the key was used. */
  onKey?(key: string): boolean;
  /** Enter, Space, a click or a tap. */
  onActivate?(): void;
  onScroll?(lines: number): void;
  onResize?(size: Pick<Rect, 'width' | 'height'>): void;
  /** What a copy takes while it has the focus. */
  copyText?: string;
  /** Layers only: a modal shuts out the layers beneath it, and a notice floats above all. */
  layer?: 'modal' | 'notice';
}

/** A node of the painter's tree, with the element that stands for it in the accessibility tree. */
export interface HostNode extends Node {
  element: HTMLElement;
  behaviour: Behaviour;
  children: HostNode[];
  rect?: Rect;
  visible?: Rect;
}

const NODES = new WeakMap<Element, HostNode>();

export function nodeOf(element: Element | null | undefined): HostNode | undefined {
  return element ? NODES.get(element) : undefined;
}

export function register(element: HTMLElement, parts: Pick<HostNode, 'style' | 'content' | 'behaviour'>): HostNode {
  const node = NODES.get(element);
  const fresh = { element, children: [], offset: 0, ...parts };
  if (node) return Object.assign(node, parts);
  NODES.set(element, fresh);
  return fresh;
}

/** Reads the tree from the DOM, which React keeps in order. */
export function childrenOf(element: Element): HostNode[] {
  const children: HostNode[] = [];
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
    const node = NODES.get(child);
    if (!node) continue;
    node.children = node.content ? [] : childrenOf(child);
    children.push(node);
  }
  return children;
}

/** A node and those around it, from the inside out. */
export function lineageOf(node: HostNode | undefined): HostNode[] {
  return node ? [node, ...lineageOf(nodeOf(node.element.parentElement))] : [];
}

export function descendantsOf(node: HostNode, test: (node: HostNode) => unknown): HostNode[] {
  return node.children.flatMap((child) => [...(test(child) ? [child] : []), ...descendantsOf(child, test)]);
}

export function focusedNode(): HostNode | undefined {
  return nodeOf(document.activeElement);
}

export function paneOf(node: HostNode | undefined): HostNode | undefined {
  return lineageOf(node).find((other) => other !== node && other.behaviour.focus === 'pane');
}

export function isTextField(element: Element | null | undefined): element is HTMLInputElement | HTMLTextAreaElement {
  return element?.tagName === 'INPUT' || element?.tagName === 'TEXTAREA';
}
