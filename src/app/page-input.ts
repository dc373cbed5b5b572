import { useEffect } from 'react';
import { isTextField } from '../terminal/host/nodes.ts';
import { toast } from '../terminal/widgets/toasts.tsx';

export interface PageInput {
  onAddress(address: string): void;
  /** Missing while no contract is open. */
  onAbi: ((source: string | File) => void) | undefined;
}

/** What is pasted outside any field, or dropped anywhere: an address opens, and anything else is taken for an ABI. */
export function usePageInput({ onAddress, onAbi }: PageInput): void {
  useEffect(() => {
    const stop = new AbortController();
    const take = (data: DataTransfer | null): void => {
      const source = data?.files[0] ?? data?.getData('text/plain').trim();
      if (!source) return;
      if (typeof source === 'string' && /^0x[0-9a-f]{40}$/i.test(source)) onAddress(source);
      else if (onAbi) onAbi(source);
      else toast('Open a contract first, and then give it its ABI.');
    };
    const isFree = (): boolean =>
      !isTextField(document.activeElement) && !document.activeElement?.closest('[role=dialog]');
    const onDrop = (event: DragEvent): void => {
      event.preventDefault();
      take(event.dataTransfer);
    };
    document.addEventListener('paste', (event) => isFree() && take(event.clipboardData), stop);
    document.addEventListener('dragover', (event) => event.preventDefault(), stop);
    document.addEventListener('drop', onDrop, stop);
    return () => stop.abort();
  }, [onAddress, onAbi]);
}
