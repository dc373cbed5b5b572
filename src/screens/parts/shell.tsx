import type { ReactElement, ReactNode } from 'react';
import { shortAddress } from '../../schema/format.ts';
import { spaced, widthOf } from '../../terminal/cells/glyphs.ts';
import { Box, ink, Text, useBreakpoint } from '../../terminal/primitives.tsx';
import { GROUND, INK, TRIM } from '../../terminal/theme.ts';
import { KeyBar } from '../../terminal/widgets/key-bar.tsx';
import { useSession } from '../session.ts';

export interface ShellProps {
  title: string;
  badge?: string;
  status?: ReactNode;
  balance?: string;
  /** The trail in the status bar, after Home. */
  crumbs?: string[];
  tabs?: ReactNode;
  children: ReactNode;
}

const MAX_SPACED_TITLE = 20;

/** The header, status bar and key bar around every screen. */
export function Shell({ title, badge, status, balance, crumbs = [], tabs, children }: ShellProps): ReactElement {
  const { connection, account, signer, chooseAccount, chooseChain } = useSession();
  const breakpoint = useBreakpoint();
  const isPhone = breakpoint === 'phone';
  const heading =
    breakpoint === 'wide' && widthOf(title) <= MAX_SPACED_TITLE && !title.includes('0x') ? spaced(title) : title;
  const divider = <Text color={TRIM.dim}>│</Text>;
  return (
    <Box>
      <Box role="banner" row wrap padX={1} gap={2} background={GROUND.mid}>
        <Box row gap={2} grow={1}>
          <Text role="heading" label={title} aria={{ 'aria-level': 1 }}>
            {[ink(TRIM.roseDim, '⌈ '), ink(INK.bright, heading), ink(TRIM.roseDim, ' ⌋')]}
          </Text>
          {badge && <Text>{badge}</Text>}
        </Box>
        <Box row gap={1}>
          <Text role="button" label={`Chain: ${connection.chain.name}`} color={INK.rose} onActivate={chooseChain}>
            {connection.chain.name}
          </Text>
          {status}
          {divider}
          <Text
            role="button"
            label={account ? `Account: ${account}` : 'Connect a wallet'}
            color={INK.rose}
            onActivate={chooseAccount}
          >
            {account ? `${signer ? '' : 'watching '}${shortAddress(account)}` : 'Connect'}
          </Text>
          {balance && !isPhone && divider}
          {balance && !isPhone && <Text color={INK.rose}>{balance}</Text>}
        </Box>
      </Box>
      <Box role="main" grow={1} padX={isPhone ? 0 : 1}>
        <Box height={1} />
        {tabs}
        {tabs && !isPhone && <Box height={1} />}
        {children}
      </Box>
      {!isPhone && <Text padX={1}>{['Home', ...crumbs].join(' › ')}</Text>}
      <KeyBar />
    </Box>
  );
}
