import { toast } from '../../terminal/widgets/toasts.tsx';

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
  } catch {
    toast('The browser did not allow copying. Select the text and press Ctrl+C.', 'high');
  }
}
