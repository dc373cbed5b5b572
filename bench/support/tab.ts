import type { CDPSession } from '@playwright/test';

export interface PlainTab {
  evaluate(expression: string): Promise<unknown>;
}

/**
 * Opens a tab in front of the earlier ones, which become hidden. Playwright's own pages always believe that they are
 * in front, so this one is driven through the browser's protocol.
 */
export async function openPlainTab(browser: CDPSession, url: string): Promise<PlainTab> {
  const { targetId } = await browser.send('Target.createTarget', { url });
  const { sessionId } = await browser.send('Target.attachToTarget', { targetId, flatten: false });
  let answer: (value: unknown) => void;
  browser.on('Target.receivedMessageFromTarget', (event) => {
    const { id, result } = JSON.parse(event.message);
    // Events have no id.
    if (event.sessionId === sessionId && id) answer(result?.result?.value);
  });
  return {
    evaluate: (expression) =>
      new Promise((resolve, reject) => {
        answer = resolve;
        const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: { expression } });
        browser.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject);
      }),
  };
}
