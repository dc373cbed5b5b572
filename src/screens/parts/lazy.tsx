import { type ComponentType, type ReactElement, useEffect, useState } from 'react';
import { toast } from '../../terminal/widgets/toasts.tsx';

const loaders: (() => Promise<unknown>)[] = [];
let onFirstValues: () => void;

/** For code that is on the screen from the start, but that the first values need not wait for. */
export const firstValuesShown: Promise<void> = new Promise((resolve) => {
  onFirstValues = resolve;
});

/**
 * A component whose code loads later. Unlike `React.lazy`, it renders at once when the code is already in, so that the
 * keys typed straight after opening it land in it.
 */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactElement | null {
  let Loaded: ComponentType<Props> | undefined;
  const ensure = async (): Promise<void> => {
    Loaded = await load();
  };
  loaders.push(ensure);
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each component, at the top of a module.
  return function Lazy(props) {
    const [, setArrived] = useState(false);
    useEffect(() => {
      if (Loaded) return;
      ensure().then(
        () => setArrived(true),
        () => toast('Part of Sanctum could not be loaded. Reload the page.', 'critical'),
      );
    }, []);
    return Loaded ? <Loaded {...props} /> : null;
  };
}

/** Called once the first values are on the screen. */
export async function preloadScreens(): Promise<void> {
  onFirstValues();
  await Promise.allSettled(loaders.splice(0).map((load) => load()));
  if (loaders.length > 0) await preloadScreens();
}
