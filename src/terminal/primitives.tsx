import {
  type AriaAttributes,
  type AriaRole,
  createContext,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
  type RefObject,
  useContext,
  useLayoutEffect,
  useRef,
} from 'react';
import { useStore } from 'zustand';
import { breakLines, glyphsOf, neutralise, type Span, spanText, truncate, widthOf } from './cells/glyphs.ts';
import type { Content, Style } from './cells/layout.ts';
import type { Surface } from './cells/surface.ts';
import { type Behaviour, nodeOf, register } from './host/nodes.ts';
import type { Stage, StageState } from './host/stage.ts';
import { type Color, INK } from './theme.ts';

export const StageContext = createContext<Stage>(undefined as never);

export function useStage<Part>(select: (state: StageState) => Part): Part {
  return useStore(useContext(StageContext).state, select);
}

export type Breakpoint = 'phone' | 'medium' | 'wide';

export function useBreakpoint(): Breakpoint {
  return useStage(({ columns }) => (columns < 80 ? 'phone' : columns < 120 ? 'medium' : 'wide'));
}

/** Puts an element into the painter's tree, and repaints whenever its component renders. */
export function useNode<Host extends HTMLElement>(
  style: Style,
  behaviour: Behaviour,
  content?: Content,
  given?: RefObject<Host | null>,
): RefObject<Host | null> {
  const stage = useContext(StageContext);
  const own = useRef<Host>(null);
  const ref = given ?? own;
  useLayoutEffect(() => {
    if (!ref.current) return;
    const isNew = !nodeOf(ref.current);
    const node = register(ref.current, { style, behaviour, content });
    if (isNew && behaviour.grabsFocus) stage.offerFocus(node);
    stage.invalidate();
  });
  return ref;
}

export interface BoxProps extends Style, Behaviour {
  role?: AriaRole;
  label?: string;
  aria?: AriaAttributes;
  id?: string;
  ref?: RefObject<HTMLDivElement | null>;
  /** Paints the box's inside. Its children are then only for the accessibility tree. */
  content?: Content;
  children?: ReactNode;
}

export function Box(props: BoxProps): ReactElement {
  const { role, label, aria, id, focus, layer, onActivate, children } = props;
  const ref = useNode(props, props, props.content, props.ref);
  const onClick = (event: MouseEvent): void => {
    // React would pass the click on to a control that holds this one's modal.
    event.stopPropagation();
    onActivate?.();
  };
  const attributes = {
    ...aria,
    role,
    'aria-label': label && neutralise(label),
    onClick: onActivate || layer ? onClick : undefined,
  };
  return (
    <div ref={ref} id={id} tabIndex={focus || layer === 'modal' ? -1 : undefined} {...attributes}>
      {children}
    </div>
  );
}

export type Spans = Span | false | undefined | readonly Spans[];

export interface TextProps extends Omit<BoxProps, 'children' | 'content'> {
  children?: Spans;
  color?: Color;
  align?: 'left' | 'center' | 'right';
}

/** One line, cut with an ellipsis when it is too long. With `wrap`, as many lines as it needs. */
export function Text({ children, color = INK.text, align = 'left', ...box }: TextProps): ReactElement {
  const spans = flatten(children);
  const text = spans.map(spanText).join('');
  const linesAt = (width: number): [number, number][] => breakLines(glyphsOf(text), width);
  const content: Content = {
    width: widthOf(text),
    height: box.wrap ? (width) => linesAt(width).length : undefined,
    draw(surface) {
      const lines = box.wrap ? linesAt(surface.width) : [[0, content.width ?? 0]];
      for (const [y, [start = 0, end = 0]] of lines.entries()) {
        const spare = Math.max(0, surface.width - (end - start));
        drawSpans(
          surface,
          align === 'left' ? 0 : align === 'right' ? spare : spare >> 1,
          y,
          sliceSpans(spans, start, end),
          color,
        );
      }
    },
  };
  return (
    <Box {...box} content={content}>
      {neutralise(text)}
    </Box>
  );
}

export function drawSpans(surface: Surface, left: number, y: number, spans: readonly Span[], color: Color): void {
  const isTooLong = left + widthOf(spans.map(spanText).join('')) > surface.width;
  let x = left;
  for (const span of spans) {
    const styled = typeof span === 'string' ? { text: span } : span;
    const isCut = isTooLong && x + widthOf(styled.text) >= surface.width;
    x = surface.text(
      x,
      y,
      isCut ? truncate(`${styled.text}  `, surface.width - x) : styled.text,
      styled.color ?? color,
      styled.background,
    );
    if (isCut) return;
  }
}

export function ink(color: Color, text: string): Span {
  return { text, color };
}

function flatten(spans: Spans): Span[] {
  if (Array.isArray(spans)) return spans.flatMap(flatten);
  return spans ? [spans as Span] : [];
}

function sliceSpans(spans: readonly Span[], start: number, end: number): Span[] {
  let position = 0;
  return spans.map((span) => {
    const styled = typeof span === 'string' ? { text: span } : span;
    const [from, width] = [position, widthOf(styled.text)];
    position += width;
    if (start <= from && position <= end) return span;
    return {
      ...styled,
      text: glyphsOf(styled.text)
        .slice(Math.max(0, start - from), Math.max(0, end - from))
        .join(''),
    };
  });
}
