import type { ReactElement } from 'react';
import { encode } from 'uqr';
import type { Content } from '../cells/layout.ts';
import { Box } from '../primitives.tsx';

/** Rows of modules, quiet zone included. True is dark. */
export type QrModules = readonly (readonly boolean[])[];

// Not the theme's colours: scanners want dark on light, and all the contrast that there is.
const DARK = 0x000000;
const LIGHT = 0xffffff;
/** The standard asks for four modules. Two still scan, and fit a short laptop window. */
const QUIET_ZONES = [4, 2];

/** The code for a text, if it fits in so many cells. A cell holds two modules, one above the other. */
export function fitQrCode(text: string, columns: number, rows: number): QrModules | undefined {
  return QUIET_ZONES.map((border) => encode(text, { ecc: 'L', border })).find(
    ({ size }) => size <= columns && size <= rows * 2,
  )?.data;
}

export function QrCode({ modules, label }: { modules: QrModules; label: string }): ReactElement {
  const content: Content = {
    height: () => Math.ceil(modules.length / 2),
    draw(surface) {
      const left = (surface.width - modules.length) >> 1;
      for (let y = 0; y < modules.length; y += 2) {
        for (let x = 0; x < modules.length; x++) {
          const [upper, lower] = [modules[y]?.[x] ? DARK : LIGHT, modules[y + 1]?.[x] ? DARK : LIGHT];
          // A background fills its cell exactly, which a font's full block may not.
          surface.text(left + x, y / 2, upper === lower ? ' ' : '▄', lower, upper);
        }
      }
    },
  };
  return <Box role="img" label={label} content={content} />;
}
