import type { ReactElement, RefObject } from 'react';
import { glyphsOf, neutralise, truncate, widthOf } from '../cells/glyphs.ts';
import type { Content, Style } from '../cells/layout.ts';
import type { Surface } from '../cells/surface.ts';
import type { Behaviour } from '../host/nodes.ts';
import { useNode } from '../primitives.tsx';
import { GROUND, INK, lift, TRIM } from '../theme.ts';

export type TextField = HTMLInputElement & HTMLTextAreaElement;

export interface TextInputProps
  extends Pick<Style, 'width' | 'grow'>,
    Pick<Behaviour, 'autoFocus' | 'grabsFocus' | 'onKey'> {
  label: string;
  value: string;
  onChange(value: string): void;
  onSubmit?(): void;
  placeholder?: string;
  /** Shown at the right end, as a unit is. */
  suffix?: string;
  /** `lines` keeps pasted line breaks. */
  mode?: 'text' | 'decimal' | 'secret' | 'lines';
  isInvalid?: boolean;
  ref?: RefObject<TextField | null>;
}

/** A real field under painted cells, so selection, undo, paste, input methods and phone keyboards are the browser's. */
export function TextInput(props: TextInputProps): ReactElement {
  const { label, value, mode = 'text', isInvalid, grabsFocus, onChange, onSubmit } = props;
  const content: Content = { width: 12, draw: (surface) => draw(surface, props, ref.current) };
  const onKey = (key: string): boolean => {
    if (key !== 'Enter' || !onSubmit) return props.onKey?.(key) ?? false;
    onSubmit();
    return true;
  };
  const ref: RefObject<TextField | null> = useNode(
    props,
    { focus: 'item', showsOwnFocus: true, autoFocus: props.autoFocus, grabsFocus, onKey },
    content,
    props.ref,
  );

  const Field = mode === 'lines' ? 'textarea' : 'input';
  return (
    <Field
      ref={ref}
      aria-label={neutralise(label)}
      aria-invalid={isInvalid}
      type={mode === 'secret' ? 'password' : undefined}
      inputMode={mode === 'decimal' ? 'decimal' : undefined}
      autoComplete="off"
      autoCapitalize="off"
      autoCorrect="off"
      spellCheck={false}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

function draw(
  surface: Surface,
  { value, mode, placeholder = '', suffix, isInvalid }: TextInputProps,
  field: TextField | null,
): void {
  const { isFocused } = surface;
  const ground = isFocused ? GROUND.selected : GROUND.phosphor;
  const muted = isFocused ? lift(INK.text) : INK.text;
  const unit = suffix ? truncate(` ${suffix} `, surface.width >> 1) : ' ';
  const room = Math.max(1, surface.width - 1 - widthOf(unit));
  const text = mode === 'secret' ? '•'.repeat(value.length) : value;
  surface.clear(ground);
  surface.text(0, 0, '▏', isInvalid ? INK.warning : isFocused ? INK.bright : TRIM.roseDim);
  surface.text(surface.width - widthOf(unit), 0, unit, muted);
  if (!text) surface.text(isFocused ? 2 : 1, 0, truncate(placeholder, room - 1), muted);
  // Only what can be seen is measured: a pasted list may run to megabytes.
  if (!isFocused) return void surface.text(1, 0, truncate(text.slice(0, 2 * room), room), INK.bright);

  const [from, to] = [field?.selectionStart ?? text.length, field?.selectionEnd ?? text.length];
  const head = field?.selectionDirection === 'backward' ? from : to;
  const before = glyphsOf(text.slice(Math.max(0, head - room), head))
    .slice(1 - room || room)
    .join('');
  const start = head - before.length;
  surface.text(1, 0, truncate(text.slice(start, start + 2 * room), room), lift(INK.bright));
  if (from === to)
    surface.text(1 + widthOf(before), 0, [...text.slice(head, head + 2)][0] ?? ' ', GROUND.void, INK.bright);
  else {
    const left = widthOf(text.slice(start, Math.max(start, from)));
    surface.text(
      1 + left,
      0,
      truncate(text.slice(Math.max(start, from), Math.min(to, start + 2 * room)), room - left),
      GROUND.void,
      INK.rose,
    );
  }
}
