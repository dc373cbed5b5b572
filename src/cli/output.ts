/** JSON escapes only the first 32 controls. A terminal obeys others too, so all are escaped, which changes no value. */
export function printJson(value: unknown): void {
  const escapeUnit = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(
    JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\u061c\u200b-\u200f\u2028-\u202e\u2066-\u2069]/g, escapeUnit),
  );
}
