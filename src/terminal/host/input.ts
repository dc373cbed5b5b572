import { flushSync } from 'react-dom';
import { contains } from '../cells/buffer.ts';
import { commandFor } from '../commands.ts';
import { focus, navigate, scroll } from './navigate.ts';
import { descendantsOf, focusedNode, type HostNode, isTextField, lineageOf, nodeOf } from './nodes.ts';
import type { Stage } from './stage.ts';

export interface Screen {
  /** In CSS pixels. */
  cell(): { width: number; height: number; left: number; top: number };
  selection(): string;
}

/** In a text field these belong to the field. */
const EDITING = /^(.|(Shift\+|Ctrl\+|Alt\+)*(Backspace|Delete|ArrowLeft|ArrowRight|Home|End)|Ctrl\+.*)$/u;
/** Holding one of these must not act twice. */
const NO_REPEAT = /^(Enter| |F\d+|Escape)$/;

/** `Alt+C`, `Shift+Tab`, `F8` or the character typed. Command counts as Ctrl. */
export function keyName(event: KeyboardEvent): string {
  const isCharacter = [...event.key].length === 1;
  // AltGr reports itself as Ctrl and Alt, and types characters.
  if (isCharacter && (event.getModifierState('AltGraph') || !(event.ctrlKey || event.metaKey || event.altKey)))
    return event.key;
  // With Alt, a Mac types another character, so the key's place says which it was.
  const key =
    event.altKey && /^Key/.test(event.code) ? event.code.slice(3) : isCharacter ? event.key.toUpperCase() : event.key;
  return `${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.altKey ? 'Alt+' : ''}${event.shiftKey ? 'Shift+' : ''}${key}`;
}

/** No one-line field starts with `:` or `?`, so in an empty one they still open the palette and the help. */
function isTyping(element: HTMLElement, key: string): boolean {
  if (!isTextField(element) || !EDITING.test(key)) return false;
  return !(element.type === 'text' && element.value === '' && /^[:?]$/.test(key) && commandFor(key));
}

/** Routes keys, wheel, touch and copy to the stage. Clicks need no routing: controls are real elements. */
export function listen(stage: Stage, screen: Screen): void {
  function press(key: string): boolean {
    const { top } = stage;
    const node = focusedNode() ?? top;
    if (!node || !top) return false;
    if (isTyping(node.element, key)) return false;
    if (lineageOf(node).some(({ behaviour }) => behaviour.onKey?.(key)) || navigate(key, node, top)) return true;
    const command = commandFor(key);
    command?.run();
    // A function key that is let through would reload the page or open the browser's help.
    return command !== undefined || /^F[1-58]$/.test(key);
  }

  function nodesAt({ clientX, clientY }: { clientX: number; clientY: number }): HostNode[] {
    const { width, height, left, top } = screen.cell();
    const [x, y] = [Math.floor((clientX - left) / width), Math.floor((clientY - top) / height)];
    return stage.top ? descendantsOf(stage.top, (node) => node.visible && contains(node.visible, x, y)).reverse() : [];
  }

  let carried = 0;
  function scrollAt(point: { clientX: number; clientY: number }, pixels: number): void {
    carried += pixels / screen.cell().height;
    const lines = Math.trunc(carried);
    carried -= lines;
    const nodes = nodesAt(point);
    if (lines === 0 || !nodes[0]) return;
    const scroller = nodes.find((node) => node.behaviour.onScroll);
    if (scroller) scroller.behaviour.onScroll?.(lines);
    else if (scroll(nodes[0], lines)) stage.invalidate();
  }

  addEventListener('keydown', (event) => {
    if (event.isComposing || !event.key) return;
    const key = keyName(event);
    const isHeld = event.repeat && NO_REPEAT.test(key) && !(key === ' ' && isTextField(document.activeElement));
    if (isHeld || flushSync(() => press(key))) event.preventDefault();
    stage.invalidate();
  });

  addEventListener(
    'mousedown',
    (event) => {
      if (nodeOf(event.target as Element)?.behaviour.focus) return;
      // The focus would otherwise fall to the page.
      event.preventDefault();
      const nodes = nodesAt(event);
      if (!nodes.some((node) => node.element === document.activeElement))
        focus(nodes.find((node) => node.behaviour.focus));
    },
    { capture: true },
  );

  const swallow = { capture: true, passive: false };
  addEventListener(
    'wheel',
    (event) => {
      event.stopPropagation();
      if (event.ctrlKey) return;
      event.preventDefault();
      scrollAt(event, event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.5 : screen.cell().height));
    },
    swallow,
  );

  let drag: { start: PointerEvent; y: number } | undefined;
  addEventListener('pointerdown', (event) => {
    drag = event.pointerType === 'touch' ? { start: event, y: event.clientY } : undefined;
  });
  addEventListener('pointermove', (event) => {
    if (!drag || event.pointerId !== drag.start.pointerId) return;
    scrollAt(drag.start, drag.y - event.clientY);
    drag.y = event.clientY;
  });

  document.addEventListener('copy', (event) => {
    const text =
      screen.selection() || lineageOf(focusedNode()).find((node) => node.behaviour.copyText)?.behaviour.copyText;
    if (!text) return;
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  });
  for (const type of ['focusin', 'selectionchange']) document.addEventListener(type, stage.invalidate);
}
