/** Long enough for an address to be shown whole. */
const MAX_EXCERPT = 48;

/** What was typed, quoted for a one-line message. Invisible characters are spelled out, as they are often the fault. */
export function excerpt(text: string): string {
  const shown = text.length > MAX_EXCERPT ? `${text.slice(0, MAX_EXCERPT)}…` : text;
  return JSON.stringify(shown).replace(/\p{C}/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}
