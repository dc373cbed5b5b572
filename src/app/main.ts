import { startOpening } from './opening.ts';

// The first reads go out before the interface has been so much as parsed.
startOpening();
import('./ui.tsx').then(({ mount }) => mount());
