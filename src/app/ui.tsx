import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { preloadScreens } from '../screens/parts/lazy.tsx';
import { openTerminal } from '../terminal/host/xterm.ts';
import { StageContext } from '../terminal/primitives.tsx';
import { App } from './app.tsx';
import { opening, startCaching } from './opening.ts';
import { restoreSettings, settings } from './storage/settings.ts';

export async function mount(): Promise<void> {
  const [display, tree] = ['display', 'tree'].map((id) => document.getElementById(id)) as [HTMLElement, HTMLElement];
  const { stage, drawn, accelerate } = await openTerminal(display, tree);

  const systemPrefersCalm = matchMedia('(prefers-reduced-motion: reduce)');
  const followMotion = (): void =>
    stage.state.setState({ isCalm: systemPrefersCalm.matches || settings.getState().reducedMotion });
  systemPrefersCalm.addEventListener('change', followMotion);
  settings.subscribe(followMotion);
  followMotion();

  flushSync(() =>
    createRoot(tree).render(
      <StageContext value={stage}>
        <App />
      </StageContext>,
    ),
  );

  // Everything that can wait does so until there is something on the screen.
  await firstValues();
  await drawn();
  await preloadScreens();
  startCaching();
  const hasWallet = settings.getState().account?.kind === 'wallet';
  await Promise.allSettled([
    restoreSettings(),
    accelerate(),
    hasWallet && import('./wallet/wallet.ts').then((wallet) => wallet.restoreWallet()),
  ]);
}

async function firstValues(): Promise<void> {
  const isSettled = ({ key, view, error } = opening.getState()): boolean =>
    !key || view !== undefined || error !== undefined;
  if (!isSettled()) await new Promise((resolve) => opening.subscribe((state) => isSettled(state) && resolve(state)));
  // React renders, and the stage paints, before the next task.
  await new Promise((resolve) => setTimeout(resolve));
}
