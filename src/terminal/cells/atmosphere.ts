import { GROUND, mix, TRIM } from '../theme.ts';
import type { CellBuffer } from './buffer.ts';

const SCANLINE = { color: 0x050507, strength: 0.08 };
const NOISE_SHARE = 0.002;
/** A speck stays off any line with text, where it could be read as a decimal point or a missing value. */
const EMPTY_LINE = /^[ │]*$/;

/** The Analytical register's noise floor. The same seed gives the same specks, so a resting screen costs nothing. */
export function addNoise(buffer: CellBuffer, seed: number): void {
  const { glyphs, grounds, columns } = buffer;
  let state = seed + 1;
  for (let count = glyphs.length * NOISE_SHARE; count > 0; count--) {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    const index = Math.floor((state / 2 ** 32) * glyphs.length);
    const [x, y] = [index % columns, Math.floor(index / columns)];
    const isClear = glyphs[index] === ' ' && EMPTY_LINE.test(glyphs.slice(y * columns, (y + 1) * columns).join(''));
    if (isClear && grounds[index] === GROUND.void) buffer.put(x, y, state & 256 ? '·' : '∙', TRIM.deep);
  }
}

/** Every second row's ground leans towards the dark. It shows only where the ground is lit. */
export function addScanlines({ grounds, columns, rows }: CellBuffer): void {
  for (let y = 1; y < rows; y += 2) {
    for (let index = y * columns; index < (y + 1) * columns; index++) {
      if (grounds[index] !== GROUND.void)
        grounds[index] = mix(grounds[index] as number, SCANLINE.color, SCANLINE.strength);
    }
  }
}
