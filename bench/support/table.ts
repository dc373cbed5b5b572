export type Row = readonly string[];

/** Aligned for a terminal, and valid Markdown. */
export function printTable(title: string, head: Row, rows: readonly Row[]): void {
  const widths = head.map((name, column) => Math.max(name.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: Row): string =>
    `| ${widths.map((width, column) => (row[column] ?? '')[column === 0 ? 'padEnd' : 'padStart'](width)).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  console.log(['', title, '', ...[head, rule, ...rows].map(line)].join('\n'));
}

export function ms(time: number, digits = 0): string {
  return `${time.toFixed(digits)} ms`;
}

export function range(times: readonly number[]): string {
  return `${Math.round(Math.min(...times))}–${Math.round(Math.max(...times))}`;
}
