import { excerpt } from '../excerpt.ts';
import { unreadable } from './source.ts';

/** A cursor over the words and punctuation of signatures. Its errors name the line. */
export class Tokens {
  private readonly tokens: { text: string; line: number }[];
  private at = 0;

  constructor(code: string) {
    this.tokens = code
      .split('\n')
      .flatMap((line, index) => (line.match(/[\w$]+|\S/g) ?? []).map((text) => ({ text, line: index + 1 })));
  }

  /** The empty string marks the end. */
  peek(ahead = 0): string {
    return this.tokens[this.at + ahead]?.text ?? '';
  }

  line(): number {
    return (this.tokens[this.at] ?? this.tokens.at(-1))?.line ?? 1;
  }

  next(): string {
    return this.tokens[this.at++]?.text ?? '';
  }

  take(...choices: string[]): string | undefined {
    return choices.includes(this.peek()) ? this.next() : undefined;
  }

  takeAll(choices: readonly string[]): string[] {
    const taken: string[] = [];
    while (choices.includes(this.peek())) taken.push(this.next());
    return taken;
  }

  expect(text: string): void {
    if (!this.take(text)) throw this.unexpected(`"${text}"`);
  }

  atName(): boolean {
    return /^[A-Za-z_$]/.test(this.peek());
  }

  name(): string {
    if (!this.atName()) throw this.unexpected('a name');
    return this.next();
  }

  /** Without this, a modifier such as `whenLive()` would be read as the next function. */
  endDeclaration(): void {
    if (this.takeAll([';', ',']).length || !this.peek()) return;
    if (this.line() === this.tokens[this.at - 1]?.line) throw this.unexpected('the end of the signature');
  }

  private unexpected(expected: string): Error {
    const found = this.peek() ? excerpt(this.peek()) : 'the end of the text';
    return unreadable(`Line ${this.line()}: expected ${expected}, but found ${found}.`);
  }
}
