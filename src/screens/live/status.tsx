import { type ReactElement, useEffect, useState } from 'react';
import { exact } from '../../schema/decimal.ts';
import { formatAge } from '../../schema/format.ts';
import { ink, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { useView } from './live.ts';

export function Status(): ReactElement {
  const { snapshot, staleReason } = useView();
  const [, setNow] = useState(0);
  useEffect(() => {
    if (!staleReason) return;
    const timer = setInterval(() => setNow(Date.now()), 1_000);
    return () => clearInterval(timer);
  }, [staleReason]);
  return (
    <Text role="group" label="Connection">
      {staleReason
        ? ink(INK.warning, ` ! STALE ${formatAge((Date.now() - snapshot.receivedAt) / 1000)}`)
        : [ink(INK.success, ' ◉ Live'), ` #${exact(snapshot.block.number, 0)}`]}
    </Text>
  );
}
